import * as vscode from 'vscode';
import type { Poll, PollQuestion } from '../core/poll';
import { oneLine } from '../core/text';
import { forLabel, forNotification } from './plain-text';

type Item = vscode.QuickPickItem & { answer: string };

/** One quick pick a question. Resolves to nothing if the user leaves it. */
export async function pickAnswers({ title, questions }: Poll): Promise<string[] | undefined> {
  const answers: string[] = [];
  while (answers.length < questions.length) {
    const answer = await pickAnswer(`MPL: ${title}`, questions, answers.length);
    if (answer === undefined) return undefined;
    if (answer === null) answers.pop();
    else answers.push(answer);
  }
  return answers;
}

/** Null for Back. Whatever is typed becomes an answer of its own. */
function pickAnswer(title: string, questions: PollQuestion[], index: number): Promise<string | null | undefined> {
  const { text = '', options = [] } = questions[index] ?? {};
  const offered = options.map(({ label, description }, place): Item => ({
    answer: label,
    label: forLabel(label),
    description: place === 0 ? 'Recommended' : undefined,
    detail: forLabel(description) || undefined,
    alwaysShow: true,
  }));
  const picker = Object.assign(vscode.window.createQuickPick<Item>(), {
    title,
    step: questions.length > 1 ? index + 1 : undefined,
    totalSteps: questions.length > 1 ? questions.length : undefined,
    items: offered,
    ignoreFocusOut: true,
    buttons: index > 0 ? [vscode.QuickInputButtons.Back] : [],
  });
  // Only newer editors have a prompt line, which wraps. The others show the question in the box.
  Object.assign(
    picker,
    'prompt' in picker
      ? { prompt: forNotification(text), placeholder: 'Choose, or answer in your own words' }
      : { placeholder: oneLine(text, 300) },
  );
  return new Promise<string | null | undefined>((resolve) => {
    picker.onDidChangeValue((typed) => {
      const own = {
        answer: typed.trim(),
        label: `$(edit) ${forLabel(typed)}`,
        description: 'In your own words',
        alwaysShow: true,
      };
      picker.items = own.answer === '' ? offered : [own, ...offered];
    });
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0].answer));
    picker.onDidTriggerButton(() => resolve(null));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
