const DARK =
  "color-scheme:dark;--paper:#a3a599;--seam:#c9c0a6;--tk-sea:#22343b;--tk-ink:#ece8dc;--tk-panel:#1d201e;--tk-link:#e8eef0;--tk-accent:#6fb08f;--tk-accent-ink:#10150f;--tk-ground:#131615;--tk-muted:#a9aca2;--tk-edge:#ffffff26";

/**
 * The CSS of what is on the table from the start. The spacer gives it a height where its container has none. Two rules
 * spare the browser from sorting the page into layers: the field, where things move, is painted last, and a pressed
 * button keeps its outline and shadow.
 */
export const TABLE_CSS = `
.tk-root{color-scheme:light;--tk-sea:#b9d3dc;--tk-ink:#1f2320;--tk-panel:#f7f3ea;--tk-line:rgba(20,20,20,.55);--tk-border:rgba(10,10,10,.8);--tk-link:#1d3440;--tk-accent:#2f5d4a;--tk-accent-ink:#fff;--tk-ring:#111;--tk-ring-target:#fff;--tk-counter-edge:#111;--tk-counter-ink:#fff;--tk-attack:#c8463d;--tk-attack-ink:#fff;--tk-defend:#f4efe4;--tk-defend-ink:#1f2320;--tk-die-size:34px;--tk-card-width:64px;--tk-radius:10px;--tk-font:system-ui,-apple-system,"Segoe UI",sans-serif;--tk-ground:#ece6d8;--tk-muted:#585c54;--tk-edge:#1f232026;position:relative;height:100%;min-height:300px;overflow:hidden;isolation:isolate;background:var(--tk-ground);color:var(--tk-ink);font:15px/1.3 var(--tk-font);font-variant-numeric:tabular-nums;text-align:left;text-indent:0;text-transform:none;letter-spacing:normal;white-space:normal;overflow-wrap:normal;word-break:normal;-webkit-text-size-adjust:100%}
@media(prefers-color-scheme:dark){.tk-root:where(:not([data-scheme=light])){${DARK}}}
.tk-root:where([data-scheme=dark]){${DARK}}
.tk-root::before{content:"";display:block;height:min(90vh,760px);max-height:100%}
:where(.tk-root *){box-sizing:border-box}
:where(.tk-root) :where(p,h2,h3){margin:0}
.tk-root[hidden],.tk-root [hidden],.tk-slot:empty,.tk-clock:empty{display:none}
.tk-goal{grid-area:goal;min-height:34px}
:where(.tk-root) :focus-visible{outline:3px solid var(--tk-accent);outline-offset:1px}
.tk-unseen{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
.tk-icon{flex:none;width:22px;height:22px;fill:none;stroke:currentColor;stroke-width:1.8;stroke-linecap:round;stroke-linejoin:round}
.tk-button,.tk-icon-button,.tk-strip{position:relative;display:inline-flex;align-items:center;justify-content:center;gap:6px;min-width:44px;min-height:44px;margin:0;padding:0;border:0;border-radius:12px;background:none;color:inherit;font:inherit;text-decoration:none;cursor:pointer;touch-action:manipulation;-webkit-tap-highlight-color:transparent}
.tk-button{padding:2px 12px;background:var(--tk-panel);box-shadow:inset 0 0 0 1px var(--tk-edge),0 1px 1px -1px var(--tk-line),0 2px 2px -2px var(--tk-line);font-weight:600;line-height:1.15}
.tk-primary{background:var(--tk-accent);color:var(--tk-accent-ink)}
.tk-button:disabled,.tk-icon-button:disabled{opacity:.4;cursor:default}
@media(hover:hover){:is(.tk-button,.tk-icon-button):hover:not(:disabled){background-image:linear-gradient(#8882,#8882)}}
.tk-button:active:not(:disabled){background-image:linear-gradient(#0003,#0001 30%)}
.tk-stack{display:inline-flex;flex-direction:column;gap:0}
.tk-stack small{font-size:11px;font-weight:500}
.tk-frame{position:absolute;inset:0;display:grid;grid-template:"bar" "strip" "goal" "field" minmax(0,1fr) "dock"/minmax(0,1fr)}
.tk-bar,.tk-heading,.tk-slot,.tk-lead,.tk-status,.tk-detail,.tk-buttons,.tk-name,.tk-reserve{display:flex;align-items:center;min-width:0}
.tk-bar{grid-area:bar;isolation:isolate;padding:2px 4px}
.tk-heading{flex:1;gap:2px}
.tk-bar .tk-slot{flex:none}
[data-layout=wide] .tk-bar:has([data-act=hint]) [data-act=help]{display:none}
.tk-title{display:grid;flex:1;min-width:0;white-space:nowrap}
.tk-title>*{overflow:hidden;text-overflow:ellipsis}
.tk-steps{font-size:11.5px;color:var(--tk-muted)}
.tk-steps>*+::before{content:"›";margin:0 3px;color:var(--tk-muted);font-weight:400}
.tk-steps [aria-current]{color:var(--tk-accent);font-weight:700}
.tk-clock{padding:4px 8px;border-radius:14px;background:var(--tk-panel);font-size:13px;font-weight:700;white-space:nowrap}
.tk-clock:has(small){padding:2px 8px;line-height:1.15;text-align:center}
.tk-clock small{display:block;font-size:.8em;font-weight:500}
.tk-spending{background:#f2c14e;color:#23261f}
.tk-urgent{background:var(--tk-attack);color:var(--tk-attack-ink)}
.tk-strip-area{grid-area:strip;isolation:isolate;padding:0 4px 6px}
.tk-strip{display:flex;gap:3px;width:100%;font-size:12px}
.tk-seats{display:flex;flex:1;flex-wrap:wrap;align-self:stretch;gap:3px;min-width:0}
.tk-strip .tk-player{position:relative;display:grid;grid-template-columns:minmax(0,1fr);align-content:center;flex:1 1 0;min-width:0;padding:4px 2px 5px 4px;border-radius:9px;background:var(--tk-panel)}
.tk-strip [data-moving]{box-shadow:inset 0 -3px var(--seat),0 0 0 1.5px var(--tk-accent)}
.tk-strip:is([data-count="4"],[data-count="5"],[data-count="6"]){font-size:11px}
.tk-strip[data-count="4"] .tk-player{flex-basis:clamp(0px,(36ch - 100%)*999,40%)}
.tk-strip:is([data-count="5"],[data-count="6"]) .tk-player{flex-basis:clamp(0px,(41ch - 100%)*999,30%)}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) .tk-player{grid-template-columns:auto minmax(0,1fr);column-gap:2px;padding-left:3px}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) .tk-name{display:contents;font-weight:500;letter-spacing:-.02em}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) .tk-words{grid-area:1/1/2/3}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) .tk-mark{align-self:center;margin-top:2px;font-size:.9em}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) :is([data-figure=armies],[data-figure=lands] svg){display:none}
[data-layout=tall] :is([data-count="5"],[data-count="6"]) .tk-figures{flex-wrap:nowrap;gap:2px;margin-right:-2px;letter-spacing:-.05em}
.tk-next-set{display:grid;flex:none;color:var(--tk-muted);font-size:10px;white-space:nowrap}
.tk-next-set b{color:var(--tk-ink);font-size:11px}
.tk-resigned{position:absolute;top:-7px;left:-2px;display:flex;padding:1px;border-radius:50%;background:var(--tk-ink);color:var(--tk-panel)}
.tk-resigned .tk-icon{width:12px;height:12px}
.tk-name{gap:.35em;font-weight:600}
:is(.tk-name,.tk-status,.tk-standing,.tk-log) .tk-mark{stroke:var(--tk-ink)}
.tk-words{display:flex;min-width:0;white-space:pre}
.tk-words span{overflow:hidden;text-overflow:ellipsis}
:is([data-out],[data-resigned]) .tk-words{color:var(--tk-muted);text-decoration:line-through}
[data-away] .tk-name{color:var(--tk-muted);font-style:italic}
[data-away] .tk-mark path{fill-opacity:.25;stroke-dasharray:3}
.tk-figures{display:flex;flex-wrap:wrap;align-items:center;gap:0 3px;height:1.3em;height:1lh;margin-top:2px;overflow:hidden;color:var(--tk-muted);white-space:nowrap}
.tk-figures .tk-icon{width:10px;height:12px;stroke-width:2.2}
.tk-figures span{display:flex;align-items:center;gap:1px}
:is([data-count="2"],[data-count="3"]) .tk-figures{column-gap:7px}
.tk-field{grid-area:field;position:relative;z-index:1;contain:strict;overflow:hidden;border-radius:var(--tk-radius) var(--tk-radius) 0 0;background:var(--tk-sea)}
.tk-map-box{position:absolute;inset:0}
.tk-dock{grid-area:dock;display:grid;grid-template:minmax(44px,auto) minmax(45px,auto) minmax(48px,auto)/minmax(0,1fr);gap:6px;padding:6px 10px 10px;border-top:3px solid var(--seat)}
.tk-lead,.tk-status,.tk-detail,.tk-buttons{gap:8px}
.tk-status{flex:1;font-weight:600;line-height:1.2;overflow-wrap:anywhere;text-wrap:pretty}
.tk-status .tk-mark{font-size:1.3em}
.tk-note{color:var(--tk-muted);font-size:.88em;line-height:1.2}
.tk-news{display:-webkit-box;overflow:hidden;-webkit-box-orient:vertical;-webkit-line-clamp:3;font-size:.82em}
.tk-standing{display:flex;align-items:center;gap:8px;max-width:100%;padding-left:3px;font-size:.92em;line-height:1.2;overflow-wrap:anywhere}
.tk-quiet .tk-detail{grid-row:2/4;flex-direction:column;align-items:flex-start;justify-content:space-between;gap:0;contain:size}
.tk-quiet .tk-news{-webkit-line-clamp:4;font-size:.9em}
.tk-quiet .tk-buttons{display:none}
.tk-team{flex:none;padding:0 .3em;border-radius:4px;background:var(--tk-ink);color:var(--tk-panel);font-size:.8em}
.tk-buttons{flex-wrap:wrap;align-items:stretch;gap:6px}
.tk-buttons>*{flex:1 1 min-content}
.tk-dock .tk-square{flex:none;min-width:46px;padding:0 3px;white-space:nowrap}
.tk-hand-button{gap:2px;padding:0 8px 0 6px}
[data-set]::after{content:"";position:absolute;top:-2px;right:-2px;width:12px;height:12px;border-radius:50%;background:var(--tk-accent)}
.tk-reserve{flex:1;gap:8px}
.tk-reserve b{font-size:28px;line-height:1}
.tk-reserve span{display:flex;flex-wrap:wrap;gap:3px;max-height:42px;overflow:hidden}
.tk-reserve i{width:12px;height:12px;border-radius:50%;background:var(--seat);box-shadow:inset 0 0 0 1px var(--tk-muted)}
.tk-reserve [data-spent]{background:none;opacity:.5}
.tk-offer{padding:2px 8px;font-size:14px}
.tk-symbols{display:flex}
.tk-symbols .tk-icon{width:18px;fill:currentColor;stroke-width:.6}
.tk-notice{position:absolute;z-index:3;top:50px;left:8px;right:8px;display:grid;justify-items:center;gap:4px;pointer-events:none}
.tk-notice p{text-wrap:balance;max-width:34em;padding:10px 14px;border-radius:12px;background:var(--tk-ink);color:var(--tk-ground);box-shadow:0 2px 10px #0005;font-weight:600}
.tk-field .tk-notice{z-index:1;top:58px}
.tk-side{grid-area:side;contain:strict;display:none;flex-direction:column;gap:10px;min-height:0}
.tk-backing{position:absolute;z-index:2;inset:0;display:flex;align-items:center;justify-content:center;padding:8px;background:#0008}
.tk-sheet{display:flex;flex-direction:column;width:520px;max-width:100%;max-height:100%;border-radius:18px;background:var(--tk-ground);box-shadow:0 0 0 1px var(--tk-edge),0 8px 40px #0006;outline:0}
.tk-sheet-head{display:flex;align-items:center;padding:6px 6px 0 16px}
.tk-sheet-head h2{flex:1;font:700 18px/1.2 var(--tk-font)}
.tk-sheet-body{min-height:0;padding:4px 16px 16px;overflow:auto;overflow-wrap:anywhere;overscroll-behavior:contain;outline-offset:-3px}
.tk-root[data-layout=tall] .tk-backing{align-items:flex-end;padding:24px 0 0}
.tk-root[data-layout=tall] .tk-sheet{border-radius:18px 18px 0 0}
[data-layout=tall] .tk-strip .tk-team{position:absolute;top:-5px;right:-1px}
[data-layout=wide]>.tk-frame{grid-template:"field bar" "field strip" minmax(0,1fr) "field goal" "field dock"/minmax(0,1fr) 300px}
[data-layout=wide] .tk-strip-area{padding:7px 6px 6px;overflow:auto}
[data-layout=wide] .tk-strip{min-height:min(100%,130px)}
[data-layout=wide] .tk-strip[data-count] .tk-player{flex-basis:clamp(30%,(32ch - 100%)*999,40%);padding-block:0 2px}
[data-layout=wide] .tk-strip:is([data-count="2"],[data-count="3"]) .tk-player{flex-basis:100%;grid-template-columns:minmax(0,1fr) auto;padding-inline:8px;font-size:13px}
[data-layout=wide] .tk-strip[data-count="4"] .tk-player{flex-basis:40%}
[data-layout=wide] .tk-dock{font-size:14px}
[data-layout=desk]>.tk-frame{grid-template:"bar side" "goal side" "field side" minmax(0,1fr) "dock side"/minmax(0,1fr) 21.5em;gap:0 12px;padding:0 12px 12px}
[data-layout=desk] .tk-bar{padding:4px 0}
[data-layout=desk] .tk-title{display:flex;align-items:baseline;gap:1em;font-size:1.15em}
[data-layout=desk] .tk-steps{font-size:.85em}
[data-layout=wide] .tk-field{border-radius:0 var(--tk-radius) var(--tk-radius) 0}
[data-layout=desk] .tk-strip-area{display:none}
[data-layout=desk] .tk-side{display:flex;padding-top:12px;overflow:auto}
[data-layout=desk] .tk-dock{grid-template:minmax(44px,auto) minmax(48px,auto)/minmax(0,1fr) minmax(0,24em);gap:2px 28px;padding:6px 4px 0}
[data-layout=desk] .tk-lead{grid-column:1/3;font-size:1.12em}
[data-layout=desk] .tk-quiet .tk-detail{grid-area:2/1/3/3;flex-direction:row;align-items:center;gap:28px}
[data-layout=desk] .tk-quiet .tk-news{-webkit-line-clamp:2}
[data-layout=desk] .tk-standing{flex:none}
[data-layout=desk] .tk-hand-button{display:none}
[data-tv][data-layout=desk]{font-size:max(15px,1.35vw);--tk-die-size:3.2em}
[data-tv] :is(.tk-bar button,.tk-buttons){display:none}
[data-tv] .tk-bar{min-height:3em;padding-left:8px}
[data-tv] .tk-detail{grid-column:1/-1;font-size:1.15em}
[data-tv] :is(.tk-clock,.tk-lost){font-size:1.2em}
`;
