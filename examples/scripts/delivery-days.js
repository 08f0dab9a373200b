/**
 * Says how long a delivery takes.
 * @param {string} country Two capital letters, such as DE
 */
const days = args.country === "DE" ? 2 : 5;
return `${days} days to ${args.country}`;
