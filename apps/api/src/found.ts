import { NotFoundException } from '@nestjs/common';

export function mustExist(found: unknown, what: string): asserts found {
  if (!found) throw new NotFoundException(`there is no such ${what}`);
}
