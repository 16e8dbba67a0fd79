/** What a utility process is given in place of `process.send`. */
const send = process.send!.bind(process);
const parentPort = {
  postMessage: (message: object) => send(message),
  once: (_: 'message', listener: (event: object) => void) => process.on('message', (data) => listener({ data })),
};
Object.assign(process, { parentPort, send: undefined });
