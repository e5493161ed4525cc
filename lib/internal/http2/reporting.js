// What diagnostics channels and performance observers hear of HTTP/2.
'use strict';

const { channel } = require('internal/diagnostics_channel/channel');
const { report } = require('internal/perf/feed');
const { sinceStart } = require('internal/timers/clock');

/** @param {'client' | 'server'} side */
function channelsOf(side) {
  const named = (/** @type {string} */ event) => channel(`http2.${side}.stream.${event}`);
  return {
    created: named('created'),
    start: named('start'),
    finish: named('finish'),
    error: named('error'),
    close: named('close'),
    bodyChunkSent: side === 'client' ? named('bodyChunkSent') : undefined,
    bodySent: side === 'client' ? named('bodySent') : undefined,
  };
}

/** The figures of a stream that began while 'http2' entries were observed. */
class StreamTiming {
  start = sinceStart();
  detail = { bytesRead: 0, bytesWritten: 0, id: 0, timeToFirstByte: 0, timeToFirstByteSent: 0, timeToFirstHeader: 0 };

  /** @param {'timeToFirstByte' | 'timeToFirstByteSent' | 'timeToFirstHeader'} milestone */
  reach(milestone) {
    this.detail[milestone] ||= sinceStart() - this.start;
  }

  /** @type {(id: number, session: SessionTiming) => void} */
  finish(id, session) {
    const duration = sinceStart() - this.start;
    session.timedStreams++;
    session.streamTime += duration;
    report('http2', 'Http2Stream', this.start, duration, { ...this.detail, id });
  }
}

class SessionTiming {
  start = sinceStart();
  streamCount = 0;
  maxConcurrentStreams = 0;
  pingRTT = 0;
  timedStreams = 0;
  streamTime = 0;

  /** @type {(type: string, traffic: number[]) => void} */
  finish(type, [framesReceived, framesSent, bytesRead, bytesWritten]) {
    const { maxConcurrentStreams, pingRTT, streamCount } = this;
    const streamAverageDuration = this.streamTime / (this.timedStreams || 1);
    const counts = { bytesRead, bytesWritten, framesReceived, framesSent, maxConcurrentStreams, pingRTT };
    const detail = { ...counts, streamAverageDuration, streamCount, type };
    report('http2', 'Http2Session', this.start, sinceStart() - this.start, detail);
  }
}

module.exports = {
  clientChannels: channelsOf('client'),
  serverChannels: channelsOf('server'),
  SessionTiming,
  StreamTiming,
};
