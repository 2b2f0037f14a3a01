import type { History } from '../../history/store.ts';

/** Takes a name out of one camera's history. A pet was there all the same, so its moments only lose the name. */
export function eraseName(history: History, name: string, camera: string): void {
  const { db } = history;
  const where = 'camera = ?1 AND name = ?2';
  db.durably(() => {
    const sql = `SELECT id FROM moments WHERE ${where} AND label NOT IN ('dog', 'cat')`;
    for (const { id } of db.all<{ id: string }>(sql, camera, name)) history.removeMoment(id);
    db.run(`UPDATE moments SET name = '' WHERE ${where}`, camera, name);
    for (const table of ['series', 'taught']) db.run(`DELETE FROM ${table} WHERE ${where}`, camera, name);
  });
}
