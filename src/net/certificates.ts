import { constants, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext, type DetailedPeerCertificate, type SecureContext, type TLSSocket } from 'node:tls';

/** The codes for a chain that ends before it reaches any authority. */
const CHAIN_BREAKS_OFF = /^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;
/** A DER sequence with a two-byte length, which is how a certificate starts, alone or in a PKCS #7 bundle. */
const SEQUENCE = Buffer.from([0x30, 0x82]);

/** A site's certificate failed verification, with the code that OpenSSL or Node gave. */
export class CertificateError extends Error {
  readonly code: string;
  /** The last certificate of a chain that breaks off, whose issuer is wanted. */
  readonly orphan: X509Certificate | null;

  constructor(socket: TLSSocket) {
    super(String(socket.authorizationError));
    this.code = this.message;
    this.orphan = CHAIN_BREAKS_OFF.test(this.code) ? lastOfChain(socket.getPeerCertificate(true)) : null;
  }
}

function lastOfChain(first: DetailedPeerCertificate): X509Certificate {
  const chain = new Set([first]);
  for (const { issuerCertificate } of chain) if (issuerCertificate) chain.add(issuerCertificate);
  return new X509Certificate(([...chain].at(-1) ?? first).raw);
}

/** Where a certificate says that its issuer's is to be had. Like browsers, Dredge asks only over plain HTTP. */
export function issuerAddressOf({ infoAccess }: X509Certificate): URL | null {
  const url = URL.parse(/^CA Issuers - URI:(http:\S+)/im.exec(infoAccess ?? '')?.[1] ?? '');
  return url && Object.assign(url, { username: '', password: '' });
}

/** Whom a session trusts: Node's authorities and those of NODE_EXTRA_CA_CERTS, and never any other. */
export interface Trust {
  context(): SecureContext;
  /** Takes the issuer of a certificate from a downloaded file, as a link in chains. False if that brings nothing new. */
  addIssuer(orphan: X509Certificate, file: Uint8Array): boolean;
}

export function createTrust(): Trust {
  const intermediates = new Set<string>();
  let context: SecureContext | null = null;
  return {
    context() {
      if (context) return context;
      // Browsers connect to servers from before secure renegotiation (RFC 5746), which OpenSSL 3 refuses by default.
      context = createSecureContext({ secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT });
      // The `ca` option would replace Node's authorities, and this adds to them. It forgets the extra ones, though.
      for (const pem of [...extraAuthorities(), ...intermediates]) context.context.addCACert(pem);
      return context;
    },
    addIssuer(orphan, file) {
      const before = intermediates.size;
      for (const found of certificatesIn(Buffer.from(file))) {
        // OpenSSL ends a chain only at a certificate that issued itself, so one that did not grants no trust.
        const isRoot = found.subject === found.issuer || found.checkIssued(found);
        // It is written anew, without the settings of trust that a file can carry.
        if (!isRoot && found.ca && orphan.checkIssued(found) && orphan.verify(found.publicKey))
          intermediates.add(new X509Certificate(found.raw).toString());
      }
      context = null;
      return intermediates.size > before;
    },
  };
}

function extraAuthorities(): Buffer[] {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? [readFileSync(path)] : [];
  } catch {
    // Node has warned of it at its start.
    return [];
  }
}

/** The certificates in a PEM, DER or PKCS #7 file. */
function certificatesIn(file: Buffer): X509Certificate[] {
  const parts = [file];
  for (let at = file.indexOf(SEQUENCE, 1); at !== -1 && at + 4 < file.length; at = file.indexOf(SEQUENCE, at + 1))
    parts.push(file.subarray(at, at + 4 + file.readUint16BE(at + 2)));
  return parts.flatMap((part) => {
    try {
      return new X509Certificate(part);
    } catch {
      return [];
    }
  });
}
