// The referee's requests and answers. `npm run types` generates them from the commands' schemas.

export type * from "../../target/answers";
export type { Act, Request as Requests } from "../../target/requests";

/** A card's name, such as `10D` or `JK`. The site passes it on, and never looks inside. */
export type Card = string;
