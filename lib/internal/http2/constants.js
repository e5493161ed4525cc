// http2.constants, and the numbers that the rest of the module uses.
'use strict';

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

/** The names of the error codes, in order from zero. */
const codeNames = words(`
  NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED FRAME_SIZE_ERROR
  REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED`);

const Code = { NO_ERROR: 0, INTERNAL_ERROR: 2, FRAME_SIZE_ERROR: 6, REFUSED_STREAM: 7, CANCEL: 8 };

/** As BlockKind in internal/http2/session.go. */
const Block = { REQUEST: 0, RESPONSE: 1, INFORMATIONAL: 2, TRAILERS: 3, PROMISE: 4 };

const END_STREAM = 1;

const headerNames = words(`
  :status :method :authority :scheme :path :protocol accept accept-charset accept-encoding accept-language
  accept-ranges access-control-allow-credentials access-control-allow-headers access-control-allow-methods
  access-control-allow-origin access-control-expose-headers access-control-max-age access-control-request-headers
  access-control-request-method age allow alt-svc authorization cache-control connection content-disposition
  content-encoding content-language content-length content-location content-md5 content-range
  content-security-policy content-type cookie date dnt early-data etag expect expect-ct expires forwarded from host
  http2-settings if-match if-modified-since if-none-match if-range if-unmodified-since keep-alive last-modified link
  location max-forwards origin prefer priority proxy-authenticate proxy-authorization proxy-connection purpose range
  referer refresh retry-after server set-cookie strict-transport-security te timing-allow-origin tk trailer
  transfer-encoding upgrade upgrade-insecure-requests user-agent vary via warning www-authenticate
  x-content-type-options x-forwarded-for x-frame-options x-xss-protection`);

const methods = words(`
  ACL BASELINE-CONTROL BIND CHECKIN CHECKOUT CONNECT COPY DELETE GET HEAD LABEL LINK LOCK MERGE MKACTIVITY MKCALENDAR
  MKCOL MKREDIRECTREF MKWORKSPACE MOVE OPTIONS ORDERPATCH PATCH POST PRI PROPFIND PROPPATCH PUT REBIND REPORT SEARCH
  TRACE UNBIND UNCHECKOUT UNLINK UNLOCK UPDATE UPDATEREDIRECTREF VERSION-CONTROL`);

/** @type {Record<string, any>} */
const constants = {
  NGHTTP2_ERR_FRAME_SIZE_ERROR: -522,
  NGHTTP2_FLAG_NONE: 0,
  NGHTTP2_FLAG_END_STREAM: END_STREAM,
  NGHTTP2_FLAG_END_HEADERS: 4,
  NGHTTP2_FLAG_ACK: 1,
  NGHTTP2_FLAG_PADDED: 8,
  NGHTTP2_FLAG_PRIORITY: 32,
  NGHTTP2_DEFAULT_WEIGHT: 16,
  DEFAULT_SETTINGS_HEADER_TABLE_SIZE: 4096,
  DEFAULT_SETTINGS_ENABLE_PUSH: 1,
  DEFAULT_SETTINGS_MAX_CONCURRENT_STREAMS: 2 ** 32 - 1,
  DEFAULT_SETTINGS_INITIAL_WINDOW_SIZE: 65535,
  DEFAULT_SETTINGS_MAX_FRAME_SIZE: 16384,
  DEFAULT_SETTINGS_MAX_HEADER_LIST_SIZE: 65535,
  DEFAULT_SETTINGS_ENABLE_CONNECT_PROTOCOL: 0,
  MAX_MAX_FRAME_SIZE: 2 ** 24 - 1,
  MIN_MAX_FRAME_SIZE: 16384,
  MAX_INITIAL_WINDOW_SIZE: 2 ** 31 - 1,
  PADDING_STRATEGY_CALLBACK: 1,
};

/**
 * Numbers names in order. A dash skips a number.
 * @type {(prefix: string, first: number, names: string[]) => void}
 */
function enumerate(prefix, first, names) {
  names.forEach((name, index) => {
    if (name !== '-') constants[prefix + name] = first + index;
  });
}

enumerate('NGHTTP2_', 0, codeNames);
enumerate('NGHTTP2_SESSION_', 0, ['SERVER', 'CLIENT']);
enumerate('PADDING_STRATEGY_', 0, ['NONE', 'ALIGNED', 'MAX']);
enumerate(
  'NGHTTP2_STREAM_STATE_',
  1,
  words('IDLE OPEN RESERVED_LOCAL RESERVED_REMOTE HALF_CLOSED_LOCAL HALF_CLOSED_REMOTE CLOSED'),
);
enumerate(
  'NGHTTP2_SETTINGS_',
  1,
  words(`HEADER_TABLE_SIZE ENABLE_PUSH MAX_CONCURRENT_STREAMS INITIAL_WINDOW_SIZE MAX_FRAME_SIZE MAX_HEADER_LIST_SIZE -
    ENABLE_CONNECT_PROTOCOL`),
);

const statusRuns = {
  100: 'CONTINUE SWITCHING_PROTOCOLS PROCESSING EARLY_HINTS',
  200: `OK CREATED ACCEPTED NON_AUTHORITATIVE_INFORMATION NO_CONTENT RESET_CONTENT PARTIAL_CONTENT MULTI_STATUS
    ALREADY_REPORTED`,
  226: 'IM_USED',
  300: 'MULTIPLE_CHOICES MOVED_PERMANENTLY FOUND SEE_OTHER NOT_MODIFIED USE_PROXY - TEMPORARY_REDIRECT PERMANENT_REDIRECT',
  400: `BAD_REQUEST UNAUTHORIZED PAYMENT_REQUIRED FORBIDDEN NOT_FOUND METHOD_NOT_ALLOWED NOT_ACCEPTABLE
    PROXY_AUTHENTICATION_REQUIRED REQUEST_TIMEOUT CONFLICT GONE LENGTH_REQUIRED PRECONDITION_FAILED PAYLOAD_TOO_LARGE
    URI_TOO_LONG UNSUPPORTED_MEDIA_TYPE RANGE_NOT_SATISFIABLE EXPECTATION_FAILED TEAPOT - - MISDIRECTED_REQUEST
    UNPROCESSABLE_ENTITY LOCKED FAILED_DEPENDENCY TOO_EARLY UPGRADE_REQUIRED - PRECONDITION_REQUIRED TOO_MANY_REQUESTS -
    REQUEST_HEADER_FIELDS_TOO_LARGE`,
  451: 'UNAVAILABLE_FOR_LEGAL_REASONS',
  500: `INTERNAL_SERVER_ERROR NOT_IMPLEMENTED BAD_GATEWAY SERVICE_UNAVAILABLE GATEWAY_TIMEOUT HTTP_VERSION_NOT_SUPPORTED
    VARIANT_ALSO_NEGOTIATES INSUFFICIENT_STORAGE LOOP_DETECTED BANDWIDTH_LIMIT_EXCEEDED NOT_EXTENDED
    NETWORK_AUTHENTICATION_REQUIRED`,
};
for (const [first, names] of Object.entries(statusRuns)) enumerate('HTTP_STATUS_', Number(first), words(names));

/** @param {string} text */
const asIdentifier = (text) => text.replace(':', '').replaceAll('-', '_').toUpperCase();
for (const name of headerNames) constants[`HTTP2_HEADER_${asIdentifier(name)}`] = name;
for (const method of methods) constants[`HTTP2_METHOD_${asIdentifier(method)}`] = method;

module.exports = { Block, Code, codeNames, constants, END_STREAM, words };
