import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';

console.log([createHash, readFileSync, createServer, Readable].map((each) => typeof each).join());
