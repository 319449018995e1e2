import { createSign, generateKeyPairSync, type KeyObject, randomBytes, X509Certificate } from 'node:crypto';

const DAY_MS = 86_400_000;

/** One DER value: its tag, its length and its parts. */
export function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const oid = (hex: string) => der(0x06, Buffer.from(hex, 'hex'));
const nameOf = (common: string) => sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(common)))));
const extension = (id: string, value: Buffer) => sequence(oid(id), der(0x04, value));
const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));

function timeIn(days: number): Buffer {
  const digits = new Date(Date.now() + days * DAY_MS).toISOString().replace(/\D/g, '');
  return der(0x17, Buffer.from(`${digits.slice(2, 14)}Z`));
}

export interface Certified {
  name: string;
  privateKey: KeyObject;
  raw: Buffer;
  /** In PEM, as a server takes them. */
  key: string;
  cert: string;
}

interface Wishes {
  /** Without one, it signs itself. */
  issuer?: Pick<Certified, 'name' | 'privateKey'>;
  isAuthority?: boolean;
  /** Where the issuer's certificate is said to be. */
  issuerAt?: string;
  /** From and until when it is valid, in days from now. */
  days?: [number, number];
  address?: string;
}

/** Makes a key and a certificate, which is for 127.0.0.1 unless told otherwise. */
export function certify(name: string, wishes: Wishes = {}): Certified {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { issuer = { name, privateKey }, isAuthority, issuerAt, days = [-1, 1], address = '127.0.0.1' } = wishes;
  const issuerAccess = issuerAt && sequence(sequence(oid('2b06010505073002'), der(0x86, Buffer.from(issuerAt))));
  const extensions = [
    extension('551d13', isAuthority ? sequence(der(0x01, Buffer.from([0xff]))) : sequence()),
    extension('551d11', sequence(der(0x87, Buffer.from(address.split('.').map(Number))))),
    ...(issuerAccess ? [extension('2b06010505070101', issuerAccess)] : []),
  ];
  const signed = sequence(
    der(0xa0, der(0x02, Buffer.from([2]))),
    der(0x02, Buffer.from([1]), randomBytes(8)),
    ECDSA_WITH_SHA256,
    nameOf(issuer.name),
    sequence(...days.map(timeIn)),
    nameOf(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(...extensions)),
  );
  const signature = createSign('sha256').update(signed).sign(issuer.privateKey);
  const raw = sequence(signed, ECDSA_WITH_SHA256, der(0x03, Buffer.from([0]), signature));
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  return { name, privateKey, raw, key, cert: new X509Certificate(raw).toString() };
}
