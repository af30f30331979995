import * as z from 'zod';
import { MplError } from './errors';
import { count } from './text';

export const pollQuestionSchema = z.object({
  text: z.string().min(1),
  /** The first is the recommended one. */
  options: z
    .array(z.object({ label: z.string().min(1), description: z.string().default('') }))
    .min(1)
    .max(5),
});
export type PollQuestion = z.infer<typeof pollQuestionSchema>;

/** Questions for a person. Each answer is an option's label, or their own words. */
export const pollSchema = z.object({
  id: z.string(),
  title: z.string(),
  questions: z.array(pollQuestionSchema),
  /** Set when the question is about the task's decomposition.yaml, which the person may edit first. */
  isAboutPlan: z.boolean().default(false),
});
export type Poll = z.infer<typeof pollSchema>;

/** Whichever question offers it, choosing this cancels the task. */
export const CANCEL_OPTION = { label: 'Cancel the task', description: 'What is done so far stays on its branch.' };

/** Takes an option's number, or its label in any letter case, for that option. */
export function readAnswer({ options }: PollQuestion, given: string): string {
  const text = given.trim();
  const named = options.find(({ label }) => label.toLowerCase() === text.toLowerCase());
  return (named ?? (/^\d$/.test(text) ? options[Number(text) - 1] : undefined))?.label ?? text;
}

export function readAnswers({ questions }: Poll, given: string[]): string[] {
  const answers = questions.map((question, index) => readAnswer(question, given[index] ?? ''));
  if (given.length === questions.length && !answers.includes('')) return answers;
  throw new MplError(
    'usage',
    `There ${questions.length === 1 ? 'is' : 'are'} ${count(questions.length, 'question')}.`,
    "Give one answer for each: an option's number, or your own words in quotes.",
  );
}
