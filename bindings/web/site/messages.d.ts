// What passes between the page and its workers. Each worker's first message is the compiled module.

/** The session's job as JSON, whose last finding is held back until `leastMs` have passed. */
export type Job = { id: bigint; json: string; leastMs: number };

/** The engine works on it for as long as the address in `lease` can be read. */
export type Order = Job & { lease: string };

/** Without JSON, the engine has given the job up. */
export type Found = { id: bigint; json?: string };

/** A command, a file or a finding. */
export type ToSession = string | ArrayBuffer | Found;

/** A message for the page, the engine's next job, or null to let it rest. */
export type FromSession = string | Job | null;
