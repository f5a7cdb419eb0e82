import { Injectable } from '@nestjs/common';
import { Database } from './database.js';

export interface Delivery {
  destination: string;
  notice: string;
  attempts: number;
  attempted_ms: number;
  /** Null once it has arrived, or has been given up. */
  retry_ms: number | null;
  fault: string | null;
}

@Injectable()
export class DeliveriesRepository {
  constructor(private readonly database: Database) {}

  /** Those of the last 30 days, in the order of their latest attempts. */
  recent(): Promise<Delivery[]> {
    return this.database.query<Delivery>('SELECT * FROM deliveries FINAL ORDER BY attempted_ms');
  }

  put(delivery: Delivery): Promise<void> {
    return this.database.insert('deliveries', [delivery]);
  }
}
