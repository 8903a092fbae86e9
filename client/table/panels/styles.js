/** The CSS of the dialogs, the cards and the side column. */
export const PANEL_CSS = `
.tk-box{padding:8px 10px;border-radius:var(--tk-radius);background:var(--tk-panel)}
.tk-players{width:100%;border-collapse:collapse;font:inherit;color:inherit}
.tk-players caption{caption-side:bottom;padding:6px 4px 0;border-top:1px solid var(--tk-edge);color:var(--tk-muted);font-size:.82em;text-align:right}
.tk-players caption b{color:var(--tk-ink)}
.tk-players :is(th,td){padding:5px 4px;text-align:right;white-space:nowrap}
.tk-players th:first-child{width:99%;max-width:0;padding-left:8px;text-align:left}
.tk-players thead th:first-child{max-width:none}
.tk-box:has(>.tk-players){overflow-x:auto}
.tk-players thead th,.tk-players small{color:var(--tk-muted);font-size:.76em;font-weight:500;white-space:nowrap}
.tk-players small{display:block;margin-left:1.8em;white-space:normal}
.tk-players .tk-player{height:2.8em;border-top:1px solid var(--tk-edge)}
.tk-players [data-moving]{background:#8881}
.tk-players [data-moving]>:first-child{box-shadow:inset 3px 0 var(--tk-accent)}
.tk-panel{display:grid;grid-template-columns:minmax(0,1fr);gap:12px}
.tk-list{display:grid;gap:6px}
.tk-list:empty,.tk-problem:empty{display:none}
.tk-list>.tk-button{justify-content:flex-start;min-height:48px;padding:4px 14px;text-align:left}
.tk-choice{display:grid;grid-template-columns:repeat(4,1fr);gap:4px}
.tk-choice>b{grid-column:1/-1;padding:6px 14px 0}
.tk-choice .tk-button{padding:0 2px}
.tk-choice [aria-pressed=true]{background:var(--tk-accent);color:var(--tk-accent-ink)}
.tk-switch{flex:none;width:42px;height:24px;margin-left:auto;border-radius:12px;background:radial-gradient(circle at 12px,var(--tk-panel) 8px,#0000 9px) var(--tk-muted)}
[aria-checked=true]>.tk-switch{background:radial-gradient(circle at 30px,var(--tk-panel) 8px,#0000 9px) var(--tk-accent)}
.tk-row,.tk-panel>.tk-slot:not(:empty){display:flex;flex-wrap:wrap;justify-content:center;gap:6px}
.tk-row>*,.tk-panel>.tk-slot>*{flex:1 1 auto}
.tk-problem{padding:10px 12px;border-left:4px solid var(--tk-attack);border-radius:6px;background:var(--tk-panel);overflow-wrap:anywhere}
.tk-help{display:grid;gap:14px;font-size:14px;line-height:1.4}
.tk-help>div{display:flex;gap:12px}
.tk-help .tk-icon{width:36px;height:36px;padding:7px;border-radius:50%;background:var(--tk-accent);color:var(--tk-accent-ink)}
.tk-help b{display:block;font-size:15px}
.tk-extras{display:flex;flex:1;flex-direction:column;gap:10px}
.tk-box-head{display:flex;align-items:center;justify-content:space-between;margin:-8px -4px 0 2px;min-height:44px}
.tk-more{padding:0 8px;color:var(--tk-accent);font-size:13px;font-weight:600}
[data-tv] .tk-more{display:none}
.tk-record{display:flex;flex-direction:column}
.tk-extras .tk-record{flex:1 0 130px;contain:size}
.tk-panel .tk-record{height:min(380px,46vh)}
.tk-log{display:flex;flex:0 1 auto;flex-direction:column-reverse;min-height:0;overflow:auto;font-size:.87em;overflow-wrap:anywhere}
.tk-log p,.tk-lines p{display:flex;gap:.5em;padding:3px 2px}
.tk-log .tk-mark,.tk-lines .tk-mark{margin-top:.15em}
.tk-log .tk-log-round{margin:6px 0 2px;border-bottom:1px solid var(--tk-edge);color:var(--tk-muted);font-weight:700}
.tk-hand{display:flex;flex-wrap:wrap;align-items:center;gap:8px;padding-bottom:4px}
.tk-hand>p{flex:1}
.tk-panel>.tk-hand{justify-content:center}
.tk-panel .tk-card{font-size:calc(var(--tk-card-width)*1.1)}
.tk-card{-webkit-text-size-adjust:100%;position:relative;display:flex;flex:none;flex-direction:column;width:1em;height:1.45em;padding:.06em;border-radius:.1em;background:#fbf6e9;color:#23261f;box-shadow:0 0 0 1px #0003,0 2px 4px #0003;font-size:var(--tk-card-width);-webkit-user-select:none;user-select:none;--kind:#7d4f21}
.tk-card[data-kind=sea]{--kind:#1f5f8b}
.tk-card[data-kind=air]{--kind:#376b43}
.tk-card[data-kind=wild]{--kind:#94372f}
.tk-card .tk-symbols{justify-content:center;border-radius:.06em;background:var(--kind);color:#fff}
.tk-card .tk-symbols .tk-icon{width:.27em;height:.3em}
.tk-card-art{flex:1;min-height:0;padding:.06em .04em 0}
.tk-card-art>svg,.tk-card-art>.tk-icon{display:block;width:100%;height:100%;overflow:visible}
.tk-card-art path{fill:var(--kind);fill-opacity:.3;stroke:var(--kind);stroke-width:1;stroke-linejoin:round;vector-effect:non-scaling-stroke}
.tk-card-name{display:grid;place-items:center;height:2.2em;margin:0 -.3em;overflow:hidden;font-size:.15em;font-weight:700;line-height:1.05;letter-spacing:-.02em;text-align:center;overflow-wrap:anywhere}
.tk-deck{align-items:center;justify-content:center;margin-right:4px;background:repeating-linear-gradient(45deg,#fff1 0 2px,#0000 0 7px),repeating-linear-gradient(-45deg,#fff1 0 2px,#0000 0 7px),var(--back);color:var(--back-ink);outline:1px solid;outline-offset:-.07em;box-shadow:2px 2px #d9d2bf,3px 3px 2px #0006}
.tk-deck b{display:grid;place-items:center;width:1.6em;height:1.6em;overflow:hidden;border:1px solid;border-radius:50%;background:var(--back);font:700 .38em/1 serif}
.tk-deck img{width:100%;height:100%;object-fit:cover}
.tk-deck .tk-cover{position:absolute;inset:0;border-radius:inherit}
.tk-deck small{position:absolute;bottom:.7em;padding:0 .4em;border-radius:1em;background:var(--back);font-size:.18em;font-weight:700}
.tk-drawn{position:absolute;z-index:1;right:12px;bottom:60px;pointer-events:none;transform:rotate(5deg);filter:drop-shadow(0 4px 10px #0008)}
.tk-drawn .tk-card{font-size:calc(var(--tk-card-width)*1.4)}
@media(prefers-reduced-motion:no-preference){.tk-drawn{animation:tk-draw .5s ease-out}}
@keyframes tk-draw{0%{transform:translateY(160px) rotateY(90deg)}}
.tk-goal{display:flex;align-items:center;gap:10px;padding:0 10px 6px;font-size:.82em;line-height:1.15}
.tk-goal span{flex:1}
.tk-goal b{padding-bottom:7px;background:linear-gradient(90deg,var(--tk-accent) var(--share),var(--tk-edge) 0) bottom/100% 4px no-repeat;white-space:nowrap}
[data-layout=desk] .tk-goal{font-size:.95em}
.tk-sheet .tk-players td{padding-left:10px}
.tk-legend{padding:4px 8px;font-size:12px}
.tk-sets{display:grid;gap:8px}
.tk-sets>div{display:flex;align-items:center;gap:8px}
.tk-sets>div>span{flex:1}
.tk-verdict{display:grid;justify-items:center;gap:4px;text-align:center}
.tk-verdict h3{font:800 26px/1.15 var(--tk-font);overflow-wrap:anywhere}
.tk-caveat{font-weight:600;overflow-wrap:anywhere}
.tk-placed{display:flex;align-items:center;gap:.4em}
.tk-placed>b{flex:none;width:.8em}
.tk-placed:has(>b)~small{margin-left:3.9em}
.tk-winners{display:flex;gap:8px;padding:20px 56px;background:radial-gradient(closest-side,#0000,var(--tk-ground)),repeating-conic-gradient(#d9a92199 0 9deg,#0000 0 22.5deg);font-size:44px}
.tk-root[data-layout=wide] .tk-winners{display:none}
.tk-charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(280px,100%),1fr));gap:12px}
.tk-root:not([data-layout=tall]) .tk-sheet:has(.tk-charts){width:720px}
.tk-chart>b{font-size:13px}
.tk-chart>svg{display:block;width:100%}
.tk-chart text{fill:var(--tk-muted);font-size:11px}
.tk-chart polyline{fill:none;stroke-width:2.4;stroke-linejoin:round;filter:drop-shadow(0 0 .4px var(--tk-ink))}
.tk-rule{stroke:var(--tk-edge)}
`;
