export default `
#club .tp-root{min-height:100vh}
#club .tp-lobby{width:100%;margin-top:0}
#club .tp-head>h1{flex:1 1 100%;min-width:0;order:1;text-align:left}
#club .tp-head>.club-back{margin-right:auto}
.club-cards{columns:320px 2;column-gap:12px}
.club-cards>*{margin-bottom:12px;break-inside:avoid}
.club-cards>:only-child,.club-cards:has(>.tp-card:first-child+:empty:last-child)>*{column-span:all;max-width:34em;margin-inline:auto}
.club-cards>.club-wide{column-span:all}
#club .tp-list>li{padding-block:6px}
#club .club-row{display:block;min-height:44px;align-content:center;color:inherit;text-decoration:none}
#club a.club-row:hover,#club .club-name:hover{text-decoration:underline}
#club .club-name{color:inherit;text-decoration:none}
.club-row q,.club-line{display:block}
.club-names{word-break:keep-all;overflow-wrap:anywhere}
.club-wrap{flex-wrap:wrap;justify-content:end}
.club-wrap>.tp-grow{flex-basis:14em}
#club .tp-qr:not([src]){visibility:hidden}
.club-chips{display:flex;flex-wrap:wrap;gap:6px}
.club-plain{padding:0;list-style:none;font-size:14px}
.club-plain>li{padding-block:3px}
.club-rating{font:700 2em/1 Georgia,serif}
.club-chart{width:100%}
.club-chart text{fill:var(--tp-muted);font-size:11px}
.club-chart path{stroke:var(--tp-edge)}
.club-chart polyline{fill:none;stroke:var(--tp-accent);stroke-width:2.4;stroke-linejoin:round}
.club-chart circle{fill:var(--tp-accent)}
.club-bracket{--tie:116px;--gap:16px;display:grid;grid-template-columns:max-content;overflow-x:auto;padding:2px 2px 8px;font-size:14px;scroll-snap-type:x proximity}
.club-rounds{display:flex;gap:var(--gap);color:var(--tp-muted);font-size:13px}
.club-rounds>b{width:var(--tie);scroll-snap-align:start}
.club-branch{position:relative;display:flex;align-items:center;justify-content:end}
.club-feeders{position:relative;display:grid;margin-right:calc(var(--gap)/2)}
.club-feeders>.club-branch{padding-right:calc(var(--gap)/2)}
.club-feeders::after,.club-feeders>.club-branch::after{content:"";position:absolute;top:50%;right:0;width:calc(var(--gap)/2);border-top:1px solid var(--tp-muted)}
.club-feeders::after{right:auto;left:100%}
.club-feeders>.club-branch::before{content:"";position:absolute;inset:0 0 0 auto;border-right:1px solid var(--tp-muted)}
.club-feeders>.club-branch:first-child::before{top:50%}
.club-feeders>.club-branch:last-child::before{bottom:50%}
#club .club-tie{flex:none;display:grid;width:var(--tie);margin-block:5px;overflow:hidden;border:1px solid var(--tp-muted);border-radius:8px;color:inherit;text-decoration:none}
#club .club-tie[data-status=playing]{border-color:var(--tp-accent);box-shadow:0 0 0 1.5px var(--tp-accent)}
#club .club-tie[data-status=scheduled]{border-style:dashed}
.club-tie>span{overflow:hidden;padding:3px 8px;white-space:nowrap;text-overflow:ellipsis}
.club-tie>span+span{border-top:1px solid var(--tp-edge)}
.club-tie>[data-own]{background:#8882;font-weight:700}
.club-tie>[data-out]{color:var(--tp-muted)}
`;
