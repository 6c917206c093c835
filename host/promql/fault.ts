/** This is why Prometheus refuses a query. The reason quotes nothing of the query but a function's name. */
export interface Fault {
  reason: string;
  /** This is an index into the query. */
  at: number;
}
