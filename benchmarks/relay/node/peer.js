// What the peers share: the port to listen on, and a full garbage collection before their memory is read.
export const port = Number(process.argv[2]);
export const host = "127.0.0.1";

process.on("SIGUSR2", () => globalThis.gc());
