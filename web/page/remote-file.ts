// What the page and the command line share about downloads. Each error continues "Could not download URL: ".

export function parseAddress(text: string, base?: string): URL {
  if (!URL.canParse(text, base)) throw new Error("that is not a web address. Copy the whole link to the file.");
  const address = new URL(text, base);
  if (!["http:", "https:"].includes(address.protocol)) {
    throw new Error("only https:// and http:// addresses work. Most ftp:// servers also answer at https://.");
  }
  if (address.username || address.password) {
    throw new Error("addresses with a password are not used. Download the file yourself, and open the copy.");
  }
  return address;
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The name that the server gives, else the one in the address. It never has a folder, and is never hidden. */
export function fileNameOf(address: URL, response: Response): string {
  const stated = /filename\*?=(?:utf-8''|")?([^";]+)/i.exec(response.headers.get("content-disposition") ?? "")?.[1];
  // GEO's links end in "?file=NAME", and Zenodo's in "NAME/content".
  const paths = [address.searchParams.get("file"), address.pathname.replace(/\/content$/, ""), response.url];
  const names = [stated, ...paths].map((path) =>
    (
      decoded(path?.split("?")[0] ?? "")
        .split(/[/\\]/)
        .at(-1) ?? ""
    ).replace(/^\.+/, ""),
  );
  return names.find((name) => name.includes(".")) ?? names.find(Boolean) ?? "download";
}

/** The browser hides why a request failed, so this names the causes that fit. */
export function explainNoAnswer(address: URL, page: URL): string {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(address.hostname);
  if (page.protocol === "https:" && address.protocol === "http:" && !isLocal) {
    return "browsers do not let an https:// page read an http:// address. Try https://, or download the file yourself and drop it here.";
  }
  if (address.origin === page.origin) return "the server did not answer. Check that it is running.";
  return "the server did not answer, or does not let other sites read its files (CORS). Download the file yourself and drop it here, or ask the server's owner to send the header Access-Control-Allow-Origin: *.";
}

function adviceFor(status: number): string {
  if (status === 404 || status === 410) return "There is no file at that address. Check the link.";
  if (status === 401 || status === 403) {
    return "The file needs a sign-in, or the link has expired. Download it yourself, and open the copy.";
  }
  return "Try again later.";
}

/** The body of a response that is a file. `report` hears the bytes so far, and the size if that is known. */
export function watchedBody(
  response: Response,
  report: (received: number, size: number | undefined) => void,
): ReadableStream<Uint8Array> {
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}. ${adviceFor(response.status)}`);
  }
  // The length is that of the bytes on the wire, which may be compressed.
  const size = Number(response.headers.get("content-length"));
  let received = 0;
  let start = "";
  return response.body.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        // Servers mislabel files, so the content decides.
        if (received < 512) start += new TextDecoder().decode(chunk.subarray(0, 512));
        if (/^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|!--)/i.test(start)) {
          throw new Error("that is a web page, not a data file. Use the page's direct download link.");
        }
        received += chunk.length;
        report(received, received <= size ? size : undefined);
        output.enqueue(chunk);
      },
    }),
  );
}
