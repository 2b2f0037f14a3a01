// Keeps up with a subject between the detector's looks, and for as long as the detector cannot make it out.
import type { Box } from '../../protocol/fields.ts';
import { area, nesting, scaled, shareInside, shifted, touchesEdge } from '../geometry.ts';
import { isVacated, type Motion } from '../motion/background.ts';
import { shareSet } from '../motion/thumbnail.ts';
import { appearanceOf, likeness, locate, mismatch } from './appearance.ts';
import { isAlive } from './kinds.ts';
import type { Subject } from './subject.ts';

/** Mismatches up to which a subject has not moved at all, and is found again after moving. */
const UNMOVED = 0.14;
const RECOGNISED = 0.42;
const SAME_COLOURS = 0.75;
/** A place with less foreground than this holds nobody. */
const EMPTY = 0.1;
/** Someone hidden is expected to go on as before for this long. */
const COAST_MS = 2500;

/** Moves the subject's box to this frame, and notes if its pixels show that it is still in view. */
export function follow(subject: Subject, others: readonly Subject[], motion: Motion, elapsedMs: number): void {
  const { atMs } = motion.thumbnail;
  subject.noteStirring(motion);
  const passed = others.some((other) => other.confirmed && nesting(scaled(other.box, 1.3), subject.box) > 0.1);
  if (subject.stirredMs === atMs && !passed) subject.stirs++;
  // The pixels of someone whom the detector has just found say nothing about a second subject in the same place.
  const covered = subject.misses > 0 && others.some((other) => !other.misses && nesting(subject.box, other.box) > 0.6);
  const found = !covered && (stays(subject, motion, elapsedMs) || moves(subject, others, motion, elapsedMs));
  if (found || atMs <= subject.keptUntilMs) {
    subject.presentMs = atMs;
    return;
  }
  followTrail(subject, others, motion);
  if (atMs - subject.presentMs <= COAST_MS) subject.box = subject.expectedAfter(elapsedMs);
}

/** Someone who is half out of the picture is no more than motion. If that ends at an edge and leaves nothing, they are out. */
function followTrail(subject: Subject, others: readonly Subject[], { moving, thumbnail, foreground }: Motion): void {
  const trail = subject.trail && subject.trail.atMs > subject.presentMs ? subject.trail.box : subject.box;
  const near = moving.filter((box) => nesting(box, scaled(trail, 1.2)) > 0.2);
  const blob = near.find((box) => area(box) > 0.1 * area(trail));
  const shared = blob && others.some((other) => other.confirmed && nesting(other.box, blob) > 0.3);
  if (blob && !shared) subject.trail = { box: blob, atMs: thumbnail.atMs };
  const atSide = touchesEdge({ ...trail, y: 0.5, height: 0 });
  const atEnd = touchesEdge(trail) && trail.height < 0.6 * subject.latest.box.height;
  if (near.length === 0 && (atSide || atEnd) && !subject.isAtRest && shareSet(thumbnail, foreground, trail) < EMPTY) {
    subject.walkedOutMs = thumbnail.atMs;
  }
}

function stays(subject: Subject, motion: Motion, elapsedMs: number): boolean {
  if (subject.stirredMs === motion.thumbnail.atMs || mismatch(subject.appearance, motion.thumbnail) > UNMOVED)
    return false;
  if (!standsOut(subject, subject.appearance.box, motion)) return false;
  subject.moveTo(subject.appearance.box, elapsedMs);
  return true;
}

function moves(subject: Subject, others: readonly Subject[], motion: Motion, elapsedMs: number): boolean {
  const fit = locate(subject.appearance, motion.thumbnail, subject.expectedAfter(elapsedMs));
  const box = shifted(subject.appearance.box, fit.by);
  if (fit.mismatch > RECOGNISED || !standsOut(subject, box, motion)) {
    if (reshapes(subject, others, motion)) return true;
    if (!resembles(subject, box, motion) || !standsOut(subject, box, motion)) return false;
  }
  subject.moveTo(box, elapsedMs);
  return true;
}

/** Swinging limbs spoil the fit of the pixels, but leave as much of the same colours in the box. */
function resembles({ sighted, colours }: Subject, box: Box, motion: Motion): boolean {
  const now = appearanceOf(motion, box);
  return now.foreground >= Math.max(0.2, 0.65 * sighted.foreground) && likeness(now.colours, colours) >= SAME_COLOURS;
}

/** Someone who bends, sits or lies down keeps their colours but not their shape: they are the blob that is moving there. */
function reshapes(subject: Subject, others: readonly Subject[], motion: Motion): boolean {
  if (!subject.confirmed || !isAlive(subject.label)) return false;
  const blob = motion.moving.find((box) => nesting(box, subject.box) > 0.4);
  if (!blob || others.some((other) => other.confirmed && shareInside(other.box, blob) > 0.3)) return false;
  const growth = area(blob) / area(subject.latest.box);
  const appearance = appearanceOf(motion, blob);
  if (
    growth < 0.25 ||
    growth > 3 ||
    isVacated(motion, blob) ||
    likeness(appearance.colours, subject.colours) < SAME_COLOURS
  )
    return false;
  subject.box = blob;
  subject.appearance = appearance;
  return true;
}

/** A subject that used to differ from the empty scene is not in a place that looks like the empty scene. */
function standsOut(subject: Subject, box: Box, motion: Motion): boolean {
  const share = shareSet(motion.thumbnail, motion.foreground, box);
  if (share < 0.4 * subject.appearance.foreground - 0.02) return false;
  return subject.misses === 0 || subject.isAtRest || (share >= EMPTY && !isVacated(motion, box));
}
