// The page's engine. The built page also loads this module by itself, so that the download starts before the editor's code has arrived.

import { Engine } from "../engine/client.ts";

export const engine = new Engine();
engine.start();
