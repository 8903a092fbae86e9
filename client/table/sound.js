/** @type {AudioContext | undefined} */
let context;
let lastAt = -1;

/** Plays dice landing on wood: bursts of filtered noise, ever closer and quieter. Calls close together sound once. */
export function rattle() {
  if (typeof AudioContext === "undefined") return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  if (context.currentTime - lastAt < 0.1) return;
  lastAt = context.currentTime;

  const click = context.createBuffer(1, context.sampleRate * 0.04, context.sampleRate);
  const samples = click.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = (Math.random() * 2 - 1) * (1 - i / samples.length) ** 4;

  for (const [bounce, after] of [0, 0.04, 0.13, 0.18, 0.26, 0.31, 0.36, 0.39].entries()) {
    const source = new AudioBufferSourceNode(context, { buffer: click });
    source
      .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: 1500 + Math.random() * 1800, Q: 3 }))
      .connect(new GainNode(context, { gain: 1.4 * 0.82 ** bounce }))
      .connect(context.destination);
    source.start(lastAt + after + Math.random() * 0.015);
  }
}
