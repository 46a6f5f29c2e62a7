/** A call that cannot be carried out, as opposed to a fault of ours. */
export class Refusal extends Error {}
