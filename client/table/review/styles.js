export const REVIEW_CSS = `
.tk-review{display:grid;grid-template-columns:minmax(0,1fr);gap:12px;outline:0}
.tk-review h3{margin:4px 4px -4px;font-size:1em}
.tk-review-cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(200px,100%),1fr));gap:12px}
.tk-chances,.tk-moment{display:grid;align-content:start;gap:6px;width:100%;padding:0;border:0;background:none;color:inherit;font:inherit;text-align:start;cursor:pointer}
.tk-chances{position:relative;max-width:520px;margin:auto}
.tk-chances>svg{display:block;width:100%}
.tk-chances text{fill:var(--tk-muted);font-size:11px}
.tk-chances polygon{stroke:var(--tk-panel);stroke-width:.7;stroke-linejoin:round}
.tk-chances .tk-mark{stroke:#fff}
.tk-half{stroke:#fff9;stroke-dasharray:2 3}
.tk-flag path{fill:none;stroke:var(--tk-ink)}
.tk-flag circle{fill:var(--tk-ink)}
.tk-chances .tk-flag text{fill:var(--tk-panel);font-weight:700}
.tk-key{display:flex;flex-wrap:wrap;gap:2px 12px;margin:2px 0 6px;font-size:13px}
.tk-key>*{max-width:100%}
.tk-moment{padding:8px;border-radius:var(--tk-radius);background:var(--tk-panel);font-size:14px}
.tk-moment>span>i{display:inline-grid;place-items:center;width:1.4em;height:1.4em;margin-right:.4em;border-radius:50%;background:var(--tk-ink);color:var(--tk-panel);font-size:.85em;font-style:normal;font-weight:700}
.tk-turn-map>svg{display:block;width:100%;border-radius:8px;background:var(--tk-sea)}
.tk-turn-lands path{stroke:var(--tk-line);stroke-width:.6;vector-effect:non-scaling-stroke}
.tk-turn-arrow path{fill:none;stroke:#fff;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}
.tk-turn-arrow path:first-child{stroke:#111;stroke-width:4.5}
.tk-turn-arrow[data-kind=fortify] path:last-child{stroke-dasharray:1 4}
.tk-turn-counter{font-size:10px;font-weight:700;text-anchor:middle}
.tk-turn-counter circle{fill:#fff;stroke-width:2}
.tk-turn-placed{fill:#fff;stroke:#111;stroke-width:3;paint-order:stroke;font-size:12px;font-weight:700;text-anchor:middle}
.tk-swing{display:grid;gap:4px;align-content:start;font-size:14px}
.tk-swing>p:not(.tk-note){display:grid;grid-template-columns:minmax(0,7em) 1fr 3em;align-items:center;gap:6px;font-size:13px}
.tk-swing>p>b{text-align:end;white-space:nowrap}
.tk-swing i{height:10px;background:linear-gradient(90deg,#0000 var(--from),var(--bar) 0 var(--to),#0000 0),linear-gradient(var(--tk-muted),var(--tk-muted)) center/1px 100% no-repeat}
.tk-better{display:grid;gap:8px;font-size:14px}
.tk-better .tk-moment{padding:0}
`;
