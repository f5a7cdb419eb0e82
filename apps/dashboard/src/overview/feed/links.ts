const ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>"'.,;:!?)\]…])/i;

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}

/** The text in pieces, each of its web addresses a piece of its own. */
export function splitAtAddresses(text: string): string[] {
  return text.split(ADDRESS);
}
