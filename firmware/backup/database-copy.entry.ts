import { workerData } from 'node:worker_threads';
import { copyDatabase } from './database-copy.ts';

copyDatabase(workerData.from, workerData.to);
