// Where the parts of an href lie.
'use strict';

/**
 * The default port of a protocol that the standard calls special: '' for file:, undefined for any other protocol.
 * @param {string} protocol
 */
function defaultPort(protocol) {
  switch (protocol) {
    case 'https:':
    case 'wss:':
      return '443';
    case 'http:':
    case 'ws:':
      return '80';
    case 'ftp:':
      return '21';
    case 'file:':
      return '';
    default:
      return undefined;
  }
}

class Layout {
  /** @param {string} href */
  constructor(href) {
    const hash = href.indexOf('#');
    const queryEnd = hash < 0 ? href.length : hash;
    const query = href.indexOf('?');
    const pathEnd = query < 0 || query > queryEnd ? queryEnd : query;
    const schemeEnd = href.indexOf(':') + 1;
    const rooted = schemeEnd + 1 < pathEnd && href.charCodeAt(schemeEnd) === 0x2f;
    let hostStart = schemeEnd;
    let hostEnd = schemeEnd;
    let pathStart = schemeEnd;
    this.hasHost = rooted && href.charCodeAt(schemeEnd + 1) === 0x2f;
    if (this.hasHost) {
      hostStart += 2;
      hostEnd = -1;
      for (pathStart = hostStart; pathStart < pathEnd; pathStart++) {
        const code = href.charCodeAt(pathStart);
        if (code > 0x5d) continue;
        if (code === 0x2f) break;
        if (code === 0x3a) hostEnd = pathStart;
        else if (code === 0x40 || code === 0x5d) hostEnd = -1;
        if (code === 0x40) hostStart = pathStart + 1;
      }
      if (hostEnd < 0) hostEnd = pathStart;
    } else if (rooted && href.startsWith('/.//', schemeEnd)) {
      // The dot keeps a path that begins with two slashes from reading as a host.
      hostStart = hostEnd = pathStart += 2;
    }
    this.href = href;
    this.schemeEnd = schemeEnd;
    this.hostStart = hostStart;
    this.hostEnd = hostEnd;
    this.pathStart = pathStart;
    this.pathEnd = pathEnd;
    this.queryEnd = queryEnd;
  }

  get protocol() {
    return this.href.slice(0, this.schemeEnd);
  }

  /** The user name, then the password if there is one. */
  get credentials() {
    const start = this.schemeEnd + 2;
    return this.hostStart > start ? this.href.slice(start, this.hostStart - 1).split(':') : [''];
  }

  get host() {
    return this.href.slice(this.hostStart, this.pathStart);
  }

  get hostname() {
    return this.href.slice(this.hostStart, this.hostEnd);
  }

  get port() {
    return this.href.slice(this.hostEnd + 1, this.pathStart);
  }

  get pathname() {
    return this.href.slice(this.pathStart, this.pathEnd);
  }

  get search() {
    return this.queryEnd - this.pathEnd > 1 ? this.href.slice(this.pathEnd, this.queryEnd) : '';
  }

  get hash() {
    return this.href.length - this.queryEnd > 1 ? this.href.slice(this.queryEnd) : '';
  }

  /** All that comes before the path. */
  get root() {
    return this.href.slice(0, this.hasHost ? this.pathStart : this.schemeEnd);
  }

  /** Whether the path is one string, as in a data: URL, and not a list of segments. */
  get isOpaque() {
    return !this.hasHost && this.href[this.schemeEnd] !== '/';
  }

  /** @type {(start: number, end: number, text: string) => string} */
  splice(start, end, text) {
    return this.href.slice(0, start) + text + this.href.slice(end);
  }
}

module.exports = { Layout, defaultPort };
