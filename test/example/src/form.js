import { isEmail } from './validate.js';

/** Takes a submitted form. `FormData.get` gives null for a field that was not sent. */
export function handleSubmit(form, subscribers) {
  const email = form.get('email').trim().toLowerCase();
  if (email === '') return { ok: false, error: 'Enter your email address.' };
  if (!isEmail(email)) return { ok: false, error: 'That is not an email address.' };

  subscribers.add(email);
  return { ok: true };
}
