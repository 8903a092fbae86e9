export default `
.games-head{display:flex;flex-wrap:wrap;align-items:baseline;justify-content:space-between;gap:0 12px}
.tp-stack .games-link{padding:8px 0;color:inherit;text-decoration:none}
.games-link>b{display:block;text-align:left}
.games-link:hover b{text-decoration:underline}
.games-detail{white-space:nowrap}
.games-wait{color:var(--tp-ink)}
[data-state=turn] .games-wait{padding:1px 8px;border-radius:9px;background:var(--tp-accent);color:var(--tp-accent-ink);font-weight:700;-webkit-box-decoration-break:clone;box-decoration-break:clone}
.games-unread{color:var(--tp-accent);font-weight:700}
.games-offer{padding:12px;border-radius:12px;background:var(--tp-ground)}
`;
