// Proxies hide a page's email addresses as hexadecimal bytes, each mixed with the first, and add a script that writes them
// out for the visitor. Without that, every record would have the same placeholder for an address.

const PLACEHOLDER =
  /<(a|span)\s[^<>]{0,300}?\bdata-\w+="([\da-f]{12,})"[^<>]{0,300}>\[email[^\]<]{1,7}protected\]<\/\1>/g;
const LINK = /href="[^"<>#]{0,200}email[^"<>#]{0,20}#([\da-f]{12,})"/g;
/** It has nothing that would need escaping in markup. */
const ADDRESS = /^[^\s<>"&@]+@[^\s<>"&@]+$/;

function addressIn(code: string): string | null {
  const [mask = 0, ...bytes] = Buffer.from(code, 'hex');
  const text = Buffer.from(bytes.map((byte) => byte ^ mask)).toString();
  return ADDRESS.test(text) ? text : null;
}

/** A page's source with its email addresses as a visitor sees them. All else keeps its offset. */
export function withEmails(source: string): string {
  const shown = !source.includes('protected]')
    ? source
    : source.replace(PLACEHOLDER, (whole, _tag, code: string) => {
        const address = addressIn(code);
        return address ? `<span${`>${address}</span>`.padStart(whole.length - '<span'.length)}` : whole;
      });
  return !shown.includes('protection#')
    ? shown
    : shown.replace(LINK, (whole, code: string) => {
        const address = addressIn(code);
        return address ? `href="mailto:${address}"`.padEnd(whole.length) : whole;
      });
}
