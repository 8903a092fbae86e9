const DARK = `color-scheme:dark;--tp-ground:var(--tk-ground,#131615);--tp-panel:var(--tk-panel,#1d201e);
--tp-ink:var(--tk-ink,#ece8dc);--tp-muted:var(--tk-muted,#a9aca2);--tp-edge:var(--tk-edge,#3a413d);
--tp-accent:var(--tk-accent,#6fb08f);--tp-accent-ink:var(--tk-accent-ink,#10150f);--tp-good:#74cf97;--tp-bad:#ff9c8a`;

export default `
.tp-root{all:initial;color-scheme:light;--tp-ground:var(--tk-ground,#ece6d8);--tp-panel:var(--tk-panel,#f7f3ea);
--tp-ink:var(--tk-ink,#1f2320);--tp-muted:var(--tk-muted,#5c5d52);--tp-edge:var(--tk-edge,#d3cab5);
--tp-accent:var(--tk-accent,#2f5d4a);--tp-accent-ink:var(--tk-accent-ink,#fff);--tp-good:#1d6b3e;--tp-bad:#a3281a;
position:relative;display:flex;flex-direction:column;height:100%;background:var(--tp-ground);color:var(--tp-ink);
font:16px/1.45 var(--tk-font,system-ui,sans-serif);overflow-wrap:anywhere}
.tp-root[data-scheme=dark]{${DARK}}
@media(prefers-color-scheme:dark){.tp-root:not([data-scheme=light]){${DARK}}}
.tp-root [hidden]{display:none!important}
.tp-stage{flex:1 1 auto;min-height:0;overflow:auto}
.tp-message{box-sizing:border-box;display:grid;place-content:center;justify-items:center;height:100%;min-height:12em;padding:24px;text-align:center}
.tp-message a{color:var(--tp-accent);padding:12px}
.tp-banner{display:flex;flex-wrap:wrap;justify-content:end;align-items:center;gap:8px;padding:2px 4px 2px 12px;min-height:44px;font-size:14px;background:var(--tp-ink);color:var(--tp-ground)}
.tp-banner+.tp-banner{border-top:1px solid}
.tp-banner span{flex:1 1 9em}
.tp-banner button{flex:none;min-width:44px;min-height:44px;padding:0 12px;border:0;background:none;color:inherit;font:inherit;font-weight:700;text-decoration:underline;cursor:pointer}
.tp-link p{position:absolute;z-index:50;top:60px;left:0;right:0;width:fit-content;max-width:80%;margin:auto;padding:6px 14px;border-radius:16px;font-size:14px;text-align:center;background:var(--tp-ink);color:var(--tp-ground);pointer-events:none;animation:tp-late .8s step-end}
@keyframes tp-late{from{visibility:hidden}}
.tp-chat-button{position:relative}
.tp-unread{position:absolute;top:2px;right:0;min-width:18px;border-radius:9px;font:700 12px/18px system-ui;background:var(--tp-accent);color:var(--tp-accent-ink)}
.tp-language{position:relative;gap:6px;white-space:nowrap}
.tp-language svg{flex:none;width:18px;height:18px;fill:none;stroke:currentColor;stroke-width:1.6}
.tp-language select{position:absolute;inset:0;width:100%;height:100%;opacity:0;font-size:16px;cursor:pointer;-webkit-appearance:none;appearance:none}
.tp-language:has(:focus-visible){outline:3px solid var(--tp-accent);outline-offset:1px}
.tp-menu{display:flex;flex-wrap:wrap;gap:6px}
.tp-menu>*{flex:1 1 40%;overflow-wrap:normal}
.tp-menu>b{flex-basis:100%;overflow-wrap:anywhere}
.tp-menu>.tk-button{min-width:min-content;justify-content:start;text-align:start}
`;
