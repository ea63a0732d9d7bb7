/** The engine waits for the file, so the request is synchronous. */
export function fetchKnowledge(file: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", `knowledge/${file}`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(request.statusText);
  return new Uint8Array(request.response as ArrayBuffer);
}
