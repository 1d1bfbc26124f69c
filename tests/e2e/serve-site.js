// Serves web/dist as `stealscope web` does, without building it first.
import { serve } from '../../web/tools/serve.mjs';

await serve(process.argv.slice(2));
