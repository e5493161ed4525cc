// Builds the process object.
'use strict';

globalThis.process = process;
