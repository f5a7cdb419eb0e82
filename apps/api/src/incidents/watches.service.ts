import { Injectable } from '@nestjs/common';
import { ALL_POSTS_ID } from '#contracts/alert-terms';
import { type AlertRules, alertRulesSchema, type Learning, type Watched } from '#contracts/incidents';
import { MonitorsRepository } from '#store/monitors.repository';
import { RecordsRepository } from '#store/records.repository';
import type { Selection } from '#store/selection';
import { StateRepository } from '#store/state.repository';
import { mustExist } from '../found.js';

export const ALL_POSTS_NAME = 'All posts';
/** A record of their own: a change to the monitor's would have its history counted again. */
const RULES = 'alert-rules';
const LEARNING = 'alert-learning';

export interface Subject {
  id: string;
  name: string;
  selection: Selection;
  rules: AlertRules;
}

/** What is watched, and by which rules. */
@Injectable()
export class WatchesService {
  constructor(
    private readonly monitors: MonitorsRepository,
    private readonly records: RecordsRepository,
    private readonly state: StateRepository,
  ) {}

  /** Every monitor, or all posts while there is none. */
  async subjects(): Promise<Subject[]> {
    const [catalogue, saved] = await Promise.all([this.monitors.catalogue(), this.records.latest<AlertRules>(RULES)]);
    const subjectOf = (id: string, name: string, monitor?: string): Subject => ({
      id,
      name,
      selection: catalogue.select({ monitor }),
      rules: saved.find((record) => record.id === id)?.value ?? alertRulesSchema.parse({}),
    });
    const subjects = catalogue.monitors.map(({ id, name }) => subjectOf(id, name, id));
    return subjects.length > 0 ? subjects : [subjectOf(ALL_POSTS_ID, ALL_POSTS_NAME)];
  }

  async subject(idOrName: string): Promise<Subject | undefined> {
    const subjects = await this.subjects();
    return subjects.find(({ id }) => id === idOrName) ?? subjects.find(({ name }) => name === idOrName);
  }

  async list(): Promise<Watched[]> {
    const [subjects, learnt] = await Promise.all([this.subjects(), this.state.get<Record<string, Learning>>(LEARNING)]);
    return subjects.map(({ id, name, rules }) => ({
      id,
      name,
      ...rules,
      learning: learnt?.[id] ?? { stage: 'starting', hours: 0, posts: 0 },
    }));
  }

  async setRules(idOrName: string, rules: AlertRules): Promise<AlertRules> {
    const subject = await this.subject(idOrName);
    mustExist(subject, 'monitor');
    await this.records.put(RULES, subject.id, rules);
    return rules;
  }

  /** The job runs in one server, and any of them may be asked. */
  noteLearning(learning: Record<string, Learning>): Promise<void> {
    return this.state.set(LEARNING, learning);
  }
}
