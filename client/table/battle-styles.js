/**
 * One way for a die to spin as it falls. Keyframes that read a variable would be parsed again for every die.
 * @type {(way: number, degrees: number) => string}
 */
const tumble = (way, degrees) => `.tk-spin-${way}{animation:tk-tumble-${way} ease-out}
@keyframes tk-tumble-${way}{0%{transform:translate(-26px,-56px) rotate(${degrees}deg) scale(1.3)}55%{transform:translateY(0) rotate(${degrees / 5}deg)}75%{transform:translateY(-8px) rotate(${degrees / 20}deg)}to{transform:none}}`;

/**
 * The CSS of the dice, the odds and the sliders. Each animation names both its ends. Chromium restarts one that leaves an
 * end to the element's own style whenever its parent moves, which keeps the main thread busy in every frame.
 */
export const BATTLE_CSS = `
[data-turn=replay] .tk-status span{display:-webkit-box;overflow:hidden;-webkit-box-orient:vertical;-webkit-line-clamp:3;font-size:.8em;font-weight:500}
.tk-square+.tk-square+.tk-primary .tk-stack{margin:0 -8px;font-size:13px}
.tk-odds{flex:1;font-size:13px;color:var(--tk-muted)}
.tk-odds b{font-size:19px;color:var(--tk-ink)}
.tk-odds i{display:block;height:8px;margin-top:3px;border-radius:4px;background:linear-gradient(90deg,var(--seat) var(--share),var(--tk-ground) 0 calc(var(--share) + 2px),var(--foe) 0)}
.tk-slider{flex:1;width:0;height:44px;margin:0;background:linear-gradient(90deg,var(--tk-accent) var(--share),var(--tk-edge) 0) center/100% 6px no-repeat;cursor:pointer;-webkit-appearance:none;appearance:none}
.tk-slider::-webkit-slider-thumb{width:28px;height:28px;border:3px solid var(--tk-accent);border-radius:50%;background:var(--tk-panel);-webkit-appearance:none}
.tk-slider::-moz-range-thumb{width:22px;height:22px;border:3px solid var(--tk-accent);border-radius:50%;background:var(--tk-panel)}
.tk-tray{position:absolute;bottom:6px;left:50%;display:flex;gap:14px;padding:6px 10px;border-radius:14px;background:#141816e0;color:#fff;transform:translateX(-50%);pointer-events:none}
.tk-throw{display:flex;align-items:center;gap:5px}
.tk-tray small{position:absolute;bottom:100%;left:50%;padding:2px 10px 0;border-radius:8px 8px 0 0;background:inherit;white-space:nowrap;transform:translateX(-50%)}
.tk-lost{min-width:1.4em;font-size:17px;text-align:center}
.tk-thrown .tk-lost{animation:tk-late .4s ease-in}
@keyframes tk-late{0%,70%{opacity:0}to{opacity:1}}
.tk-none{color:#c4c8c0}
.tk-die{display:block;flex:none;width:var(--tk-die-size);height:var(--tk-die-size);overflow:hidden;border-radius:22%;background:var(--tk-attack);color:var(--tk-attack-ink);box-shadow:inset 0 -2px #0003,inset 0 1px #fff5}
.tk-die-defend{background:var(--tk-defend);color:var(--tk-defend-ink)}
.tk-die svg{display:block;width:100%;stroke:currentColor;stroke-width:4.4;stroke-linecap:round}
.tk-button .tk-die{--tk-die-size:22px;margin-bottom:2px}
${tumble(0, -320)}
${tumble(1, 400)}
.tk-tumble svg{animation:tk-faces steps(5);animation-duration:inherit}
.tk-pending .tk-tumble{animation:tk-shake infinite alternate}
.tk-pending .tk-tumble svg{animation-iteration-count:infinite}
.tk-pending .tk-die:not(.tk-tumble) svg{visibility:hidden}
@keyframes tk-faces{0%{transform:translateY(-83.33%)}to{transform:none}}
@keyframes tk-shake{0%{transform:none}to{transform:translateY(-6px) rotate(24deg)}}
[data-layout=wide] .tk-tray{font-size:13px;transform:translateX(-50%) scale(.8);transform-origin:bottom}
`;
