export default `
#me .tp-root{min-height:100vh}
#me .tp-lobby{width:100%;margin-top:0}
#me .tp-head>h1{flex:1 1 auto;min-width:0;text-align:left}
#me h2:focus{outline:0}
.me-cards{columns:320px 2;column-gap:12px}
.me-cards>*{margin-bottom:12px;break-inside:avoid}
.me-question{align-self:center;width:100%;max-width:30em}
#me .tp-list>li:not([data-room]){padding-block:6px}
.me-device{flex-wrap:wrap}
.me-device>.tp-stack:has([role=alert]){flex-basis:100%}
`;
