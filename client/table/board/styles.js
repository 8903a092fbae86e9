const SEA = "var(--tk-sea,#b9d3dc)";
const PANEL = "var(--tk-panel,#f7f3ea)";
const INK = "var(--tk-ink,#1f2320)";
const LINK = "var(--tk-link,#1d3440)";
const BORDER = "var(--tk-border,#0a0a0acc)";
const RING = "var(--tk-ring,#111)";
const TARGET = "var(--tk-ring-target,#fff)";
const EDGE = "var(--tk-counter-edge,#111)";
const ACCENT = "var(--tk-accent,#2f5d4a)";
const ACCENT_INK = "var(--tk-accent-ink,#fff)";
const ATTACK = "var(--tk-attack,#c8463d)";

/** Undoes a browser's or a page's button styles. `all: unset` would cost too much with hundreds of territories. */
const BARE =
  "-webkit-appearance:none;appearance:none;padding:0;border:0;color:inherit;font:inherit;letter-spacing:inherit;text-transform:none";

/**
 * The board's CSS. Inside .tk-pieces, 1em is the width of a counter. Labels are placed by their margins, since each
 * positioned element costs time in every frame.
 */
export const BOARD_CSS = `
.tk-board{position:relative;width:100%;height:100%;overflow:hidden;isolation:isolate;direction:ltr;background:${SEA};color:${INK};font:600 11px/1 var(--tk-font,system-ui,sans-serif);-webkit-user-select:none;user-select:none;-webkit-tap-highlight-color:transparent}
.tk-viewport{-webkit-text-size-adjust:100%;position:absolute;inset:0;overflow:hidden;contain:strict}
.tk-playable .tk-viewport{touch-action:none;cursor:grab}
.tk-playable .tk-viewport::after{content:"";display:block;width:50000px;height:50000px}
.tk-playable .tk-stage{position:absolute;top:20000px;left:20000px;width:100%;height:100%;contain:strict}
.tk-board .tk-map,.tk-pieces{position:absolute;top:0;left:0;max-width:none;overflow:visible;transform-origin:0 0;pointer-events:none;will-change:transform}
.tk-board .tk-map>svg{position:absolute;top:0;left:0;width:100%;height:100%;max-width:none;overflow:visible}
.tk-playable .tk-map>svg+svg,.tk-playable .tk-labels{will-change:opacity}
.tk-map path{vector-effect:non-scaling-stroke;fill-rule:evenodd;stroke-linejoin:round;stroke-linecap:round}
.tk-sea{fill:${SEA}}
.tk-backdrop{fill:#8a8a80;fill-opacity:.28}
.tk-shore{fill:none;stroke:${BORDER};stroke-width:1.8;stroke-opacity:.7}
.tk-paper{fill:var(--paper,#e6e9df)}
.tk-land{fill-opacity:.58;stroke:var(--tk-line,#1414148c);stroke-width:.6}
.tk-borders{fill:none;stroke:${BORDER};stroke-width:4.8}
.tk-border-gap{fill:none;stroke:var(--seam,#fffaf0);stroke-width:2.8}
.tk-sea-link{fill:none;stroke:${LINK};stroke-width:1.5;stroke-dasharray:4 4;stroke-opacity:.8}
.tk-veil{fill:${SEA};fill-opacity:.34}
.tk-spotlight{fill-opacity:.5}
.tk-hover{fill:#fff;fill-opacity:.22}
.tk-ring{fill:none;stroke:${RING};stroke-width:1.2}
.tk-ring-chosen{fill:#fff;fill-opacity:.25;stroke-width:2.4}
.tk-ring-target{stroke:${TARGET};stroke-width:2.4}
.tk-leaders{fill:none;stroke:${INK}}
.tk-leader-ends{stroke-width:4}
.tk-pieces>*{position:absolute;white-space:nowrap}
.tk-board .tk-territory{${BARE};min-width:0;min-height:0;background:none;box-shadow:none;cursor:inherit;position:absolute;z-index:1;display:grid;place-items:center;width:44px;height:44px;margin:-22px;border-radius:50%;contain:size layout style}
.tk-counter{position:absolute;display:grid;place-items:center;grid-template:1em/1em;width:1em;height:1em;margin:-.5em;border-radius:50%}
.tk-territory .tk-counter{position:static;margin:0;pointer-events:var(--guard-taps,auto)}
.tk-territory .tk-badged{position:relative}
.tk-mark{flex:none;overflow:visible;stroke:${EDGE};stroke-width:1.3;stroke-linejoin:round}
.tk-board .tk-counter .tk-mark{grid-area:1/1;width:1em;height:1em;pointer-events:none}
.tk-count{grid-area:1/1;justify-self:unsafe center;font-size:max(12px,.52em);font-weight:700;letter-spacing:-.04em;color:var(--tk-counter-ink,#fff);pointer-events:none}
.tk-long{font-size:max(9px,.4em)}
.tk-pale{color:var(--tk-counter-dark-ink,#111)}
:is([data-light=hint],[data-light=reach])>.tk-counter{box-shadow:0 0 .2em .17em #000a}
.tk-halo{visibility:hidden;stroke:#fff;stroke-width:7}
:is([data-light=hint],[data-light=reach]) .tk-halo{visibility:visible}
[data-light=chosen]>.tk-counter{background:#fff;box-shadow:0 0 0 .16em #fff,0 0 0 .27em ${RING}}
[data-light=target]>.tk-counter{background:${TARGET};box-shadow:0 0 0 .16em ${TARGET},0 0 0 .27em ${ATTACK}}
.tk-board .tk-territory:focus-visible{z-index:2;outline:3px solid ${ACCENT};box-shadow:0 0 0 5px ${PANEL}}
.tk-staged,.tk-delta{padding:2px 4px;border-radius:9px;font-size:11px;background:${ACCENT};color:${ACCENT_INK};box-shadow:0 0 0 1px ${PANEL};pointer-events:none}
.tk-staged{position:absolute;left:50%;top:50%;box-sizing:border-box;padding:0;line-height:14px;text-align:center}
.tk-cramped{left:auto;top:-4px;right:-1px;width:9px;overflow:hidden;font-size:9px;line-height:9px}
.tk-threat{display:block;width:14px;height:13px;background:linear-gradient(#111 0 0) 50% 4px/2px 4px no-repeat,linear-gradient(#111 0 0) 50% 9px/2px 2px no-repeat,#ffb000;clip-path:polygon(50% 0,100% 100%,0 100%)}
.tk-counter .tk-threat{position:absolute;right:calc(100% - 7px);bottom:calc(100% - 7px);pointer-events:none}
.tk-capital{position:absolute;left:20%;bottom:92%;width:60%;height:40%;background:${INK};clip-path:polygon(0 0,28% 45%,50% 0,72% 45%,100% 0,88% 100%,12% 100%)}
.tk-delta{z-index:4;font-size:15px}
.tk-loss{background:${ATTACK};color:var(--tk-attack-ink,#fff)}
.tk-marcher{z-index:3}
.tk-labels{top:0;left:0;display:grid;grid-template:0/0;place-items:start}
.tk-labels>*{grid-area:1/1}
.tk-pointers{overflow:visible;fill:none;stroke:${INK};stroke-width:1.3;stroke-linecap:round}
.tk-pointers :first-child{stroke:${PANEL};stroke-width:3.4}
.tk-place{white-space:pre;text-align:center}
.tk-gate .tk-place{font-size:11px}
:is(.tk-place,.tk-staged,.tk-near,.tk-edge b)::after{content:attr(data-text)}
.tk-cramped::after{content:"+"}
.tk-labels .tk-place{text-shadow:1px 0 1px ${PANEL},-1px 0 1px ${PANEL},0 1px 1px ${PANEL},0 -1px 1px ${PANEL}}
.tk-board .tk-far>*,:not(.tk-upright)>[data-region=""]>.tk-region-name,.tk-terse .tk-gate>*,.tk-terse .tk-region-name,.tk-region-bar:not(.tk-named) :is(.tk-region-name,.tk-near){display:none}
.tk-arrow{height:.7em;margin-top:-.35em;transform-origin:0 50%;background:${INK};clip-path:polygon(0 36%,calc(100% - 1.2em) 32%,calc(100% - 1.2em) 0,calc(100% - .6em) 50%,calc(100% - 1.2em) 100%,calc(100% - 1.2em) 68%,0 64%)}
.tk-gate,.tk-region,.tk-caption{display:flex;align-items:center;justify-content:center;gap:4px}
.tk-gate{box-sizing:border-box;transform:translate(-50%,-50%);border-radius:14px;height:28px;border:1px dashed ${LINK};background:${PANEL};font-size:20px}
.tk-terse .tk-gate{height:18px}
.tk-gate::before{content:"";width:7px;height:10px;background:${INK};clip-path:polygon(0 50%,100% 0,100% 100%)}
.tk-gate[data-side="1"]{flex-direction:row-reverse}
.tk-gate[data-side="1"]::before{transform:scaleX(-1)}
.tk-gate .tk-counter{position:relative;flex:none;margin:0}
.tk-region{font-size:12px;font-style:italic;color:${LINK};text-shadow:0 0 2px ${SEA},0 0 2px ${SEA}}
.tk-bonus,.tk-near{display:flex;align-items:center;gap:2px}
.tk-region .tk-bonus{padding:3px 4px;border-radius:5px;font-size:11px;font-style:normal;background:${PANEL};color:${INK};box-shadow:0 0 0 1px #8886;text-shadow:none}
:is(.tk-bonus,.tk-near) .tk-mark{stroke:${INK}}
.tk-terse .tk-region .tk-bonus{padding:2px 3px;font-size:10px}
.tk-shares{position:absolute;left:8px;right:8px;bottom:4px;display:flex;gap:1px;height:2px}
.tk-at-stake{bottom:3px;height:4px}
.tk-near{position:absolute;right:8px;bottom:3px;font-size:10px;font-weight:400}
.tk-named .tk-shares{left:8px;right:54px;bottom:5px}
.tk-board .tk-edge{${BARE};position:absolute;z-index:1;display:flex;align-items:center;min-width:0;margin:0;background:none;cursor:pointer}
.tk-edge>span{display:flex;flex-direction:column;align-items:center;gap:3px;padding:4px 2px 5px;border-radius:0 8px 8px 0;background:${PANEL};box-shadow:0 0 0 1px #8886}
.tk-edge>span::before{content:"";width:5px;height:5px;margin:2px;border:solid;border-width:2px 0 0 2px;transform:rotate(var(--turn,-45deg))}
.tk-edge b{display:flex;align-items:center;gap:1px}
.tk-edge svg{width:10px;height:11px;fill:none;stroke:currentColor;stroke-width:2}
.tk-edge[data-side=Right]{justify-content:end;--turn:135deg}
.tk-edge[data-side=Right]>span{border-radius:8px 0 0 8px}
.tk-edge[data-side=Above]{justify-content:center;--turn:45deg}
.tk-edge[data-side=Below]{justify-content:center;--turn:225deg}
.tk-edge:is([data-side=Above],[data-side=Below])>span{flex-direction:row;padding:4px 7px;border-radius:13px}
.tk-region-bar{position:absolute;z-index:1;display:flex;gap:4px;box-sizing:border-box;height:52px;padding:4px;overflow:auto;scrollbar-width:none}
.tk-named{width:fit-content;max-width:100%}
.tk-upright{flex-direction:column;width:52px;height:auto;background:${SEA}}
.tk-upright.tk-named{width:210px}
.tk-board .tk-region-chip{${BARE};position:relative;margin:0;padding-bottom:6px;display:flex;flex:none;flex-direction:column;align-items:center;justify-content:center;gap:1px;box-sizing:border-box;min-width:44px;height:44px;border-radius:10px;background:${PANEL};box-shadow:0 1px 2px #0005;cursor:pointer;white-space:nowrap}
.tk-region-chip>svg{flex:none;width:30px;height:20px;fill:currentColor;opacity:.75}
.tk-board :not(.tk-named,.tk-upright)>.tk-region-chip{flex-grow:1;min-width:clamp(40px,(100% - 24px)/7,44px);max-width:72px}
.tk-board .tk-named .tk-region-chip{flex:0 1 auto;flex-direction:row;justify-content:start;min-width:min-content;min-height:44px;gap:4px;padding:0 8px 9px;font-size:13px}
.tk-caption .tk-region-name{flex:auto;font-size:12px;line-height:1.1;white-space:normal}
.tk-upright.tk-named .tk-caption{flex:1;text-align:left}
.tk-board [data-region=""].tk-region-chip.tk-region-chip{padding-bottom:0}
.tk-region .tk-region-name{white-space:pre;text-align:right}
.tk-board .tk-region-chip[aria-pressed=true]{background:${ACCENT};color:${ACCENT_INK}}
.tk-board .tk-region-chip:focus-visible{outline:2px solid ${INK};outline-offset:1px}
.tk-board.tk-board [hidden]{display:none}
`;
export default BOARD_CSS;
