export default `
.tp-stack{display:flex;flex-direction:column;gap:12px;min-width:0;margin:0;padding:0;border:0;text-align:start}
.tp-stack *{box-sizing:border-box}
.tp-stack :where(h1,h2,h3,p,ul,ol){margin:0}
.tp-stack :where(ol){padding-inline-start:1.4em}
.tp-stack :where(h2){font:600 1.3em/1.2 Georgia,"Hiragino Mincho ProN","Noto Serif",serif}
.tp-stack :where(h3){font-size:1em;font-weight:700}
.tp-stack :where(a){color:var(--tp-accent)}
.tp-stack :focus-visible{outline:3px solid var(--tp-accent);outline-offset:2px}
.tp-card{padding:16px;border:1px solid var(--tp-edge);border-radius:16px;background:var(--tp-panel);box-sizing:border-box}
.tp-part+.tp-part{padding-top:14px;border-top:1px solid var(--tp-edge)}
.tp-row{display:flex;flex-wrap:wrap;align-items:end;gap:8px}
.tp-row>*{flex:1 1 auto}
.tp-row>.tp-field{flex:9 1 8em}
.tp-pair{display:grid;grid-template-columns:minmax(0,3fr) minmax(0,2fr);gap:8px}
.tp-button{display:inline-flex;align-items:center;justify-content:center;min-width:46px;min-height:46px;padding:6px 16px;border:1px solid var(--tp-edge);border-radius:12px;background:var(--tp-panel);color:var(--tp-ink);font:inherit;font-weight:600;line-height:1.2;text-align:center;text-decoration:none;cursor:pointer;touch-action:manipulation}
.tp-button:hover{border-color:var(--tp-muted)}
.tp-button:disabled,.tp-stack [aria-busy]{opacity:.55;cursor:default}
.tp-primary{border-color:transparent;background:var(--tp-accent);color:var(--tp-accent-ink)}
.tp-start:enabled{position:sticky;bottom:8px;box-shadow:0 0 0 8px var(--tp-panel)}
.tp-quiet{border-color:transparent;background:none;color:var(--tp-muted);padding-inline:10px}
.tp-card .tp-quiet{font-weight:500;text-decoration:underline;text-underline-offset:3px}
.tp-danger{color:var(--tp-bad)}
.tp-field{display:flex;flex-direction:column;gap:4px;min-width:0;font-size:.875em;font-weight:600}
.tp-input{width:100%;min-width:0;min-height:46px;padding:8px 10px;border:1px solid var(--tp-muted);border-radius:10px;background:var(--tp-panel);color:var(--tp-ink);font:inherit;font-size:16px;font-weight:400;text-overflow:ellipsis}
select.tp-input{padding-right:28px;background:linear-gradient(45deg,#0000 50%,currentColor 0) right 17px center/6px 6px no-repeat,linear-gradient(-45deg,#0000 50%,currentColor 0) right 11px center/6px 6px no-repeat var(--tp-panel);-webkit-appearance:none;appearance:none}
.tp-input::placeholder{color:var(--tp-muted)}
.tp-input::file-selector-button{margin-inline-end:10px;padding:4px 10px;border:1px solid var(--tp-edge);border-radius:8px;background:var(--tp-ground);color:inherit;font:inherit}
.tp-hint{display:block;color:var(--tp-muted);font-size:14px;font-weight:400}
.tp-check{display:flex;align-items:center;gap:12px;min-height:44px;font-weight:600;cursor:pointer}
.tp-check input{flex:none;width:24px;height:24px;margin:0;accent-color:var(--tp-accent)}
.tp-problem,.tp-bad{color:var(--tp-bad);font-weight:600}
.tp-good{color:var(--tp-good);font-weight:600}
.tp-problem:empty,.tp-stack:empty,.tp-good:empty{position:absolute}
.tp-more>summary{padding:11px 0;font-weight:600;cursor:pointer}
.tp-more[open]>summary{margin-bottom:4px}
.tp-card.tp-more{padding-block:4px}
.tp-card.tp-more[open]{padding-bottom:16px}
.tp-list{display:flex;flex-direction:column;padding:0;list-style:none}
.tp-list>li{display:flex;align-items:center;gap:10px;min-height:54px}
.tp-list>li+li{border-top:1px solid var(--tp-edge)}
.tp-list>.tp-team{min-height:0;padding:12px 0 4px;font-weight:700}
.tp-list>li+.tp-team{border-top:0}
.tp-grow{flex:1;min-width:0}
[data-seat]>.tp-grow>b{display:block;overflow:hidden;white-space:nowrap;text-overflow:ellipsis}
.tp-face{flex:none;display:grid;place-items:center;width:36px;height:36px;border-radius:50%;background:var(--tp-ink);color:var(--tp-ground);font-weight:700}
.tp-reserved .tp-face{border:2px dashed var(--tp-muted);background:none;color:var(--tp-muted)}
.tp-empty .tp-face{border:2px dashed var(--tp-edge);background:none}
.tp-code{font:700 1.7em/1.2 ui-monospace,Menlo,Consolas,monospace;letter-spacing:.08em;text-align:center;user-select:all;-webkit-user-select:all}
.tp-qr{align-self:center;width:168px;height:168px;padding:4px;border-radius:10px;background:#fff;image-rendering:pixelated}
.tp-invite{display:flex;flex-wrap:wrap;align-items:center;justify-content:center;gap:12px}
.tp-invite>.tp-stack{flex:1 1 8em;gap:6px;text-align:center}
.tp-invite .tp-qr{width:140px;height:140px}
.tp-invite .tp-code{font-size:1.35em;letter-spacing:.03em}
.tp-centre{text-align:center}
.tp-lobby{max-width:880px;margin:auto;padding:12px 12px 24px;box-sizing:border-box}
.tp-head{display:flex;flex-wrap:wrap;align-items:center;gap:4px}
.tp-head>:first-child{flex:1 0 auto;font:600 1.5em/1.2 Georgia,serif;padding-inline-start:4px}
.tp-title{padding-inline:4px;font:600 1.5em/1.25 Georgia,"Hiragino Mincho ProN","Noto Serif",serif;overflow-wrap:anywhere}
.tp-columns{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,320px),1fr));gap:12px;align-items:start}
.tp-tv{max-width:1400px;font-size:24px}
.tp-tv .tp-list>li{padding-block:8px}
.tp-tv .tp-hint{font-size:.8em}
.tp-tv .tp-invite{flex-direction:column}
.tp-tv .tp-invite>.tp-stack{flex:none}
.tp-tv .tp-qr{width:min(48vh,100%);height:auto;aspect-ratio:1}
.tp-log{display:flex;flex-direction:column;gap:6px;min-height:5em;max-height:36vh;overflow:auto}
.tp-tv .tp-log{min-height:0;max-height:calc(100vh - 9em);overflow:hidden}
.tp-tv .tp-said b{font-size:.6em}
.tp-said{align-self:start;max-width:85%;padding:6px 12px;border-radius:14px;background:#8882}
.tp-said b{display:block;color:var(--tp-muted);font-size:12px}
.tp-private{border:1.5px dashed var(--tp-muted)}
.tp-private.tp-own{border-color:var(--tp-accent);box-shadow:none}
.tp-said small{display:flex;align-items:center;justify-content:space-between;gap:12px;color:var(--tp-muted);font-size:12px}
.tp-said button{flex:none;margin:-8px;padding:14px 8px;border:0;background:none;color:inherit;font:inherit;font-weight:700;text-decoration:underline;cursor:pointer}
.tp-to:empty,.tp-to [hidden]{display:none}
.tp-to>label{display:flex;align-items:center;gap:12px;font-weight:600;white-space:nowrap}
.tp-own{align-self:end;box-shadow:inset 0 0 0 1.5px var(--tp-accent)}
.tp-root>.tp-stack{padding:12px}
`;
