// Failures of the API, as turns of the scripted model.
const failing = (status, type, message, headers) => ({ status, error: { type, message }, headers });

export const BAD_KEY = failing(401, 'authentication_error', 'invalid x-api-key');
export const NO_CREDIT = failing(400, 'invalid_request_error', 'Your credit balance is too low to access the API.');
export const OVERLOADED = failing(529, 'overloaded_error', 'Overloaded');
export const TOO_LONG = failing(400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum');
export const CUT = { breaksOff: 'cut' };
export const SILENT = { breaksOff: 'silent' };

export const usageLimit = (seconds) =>
  failing(429, 'rate_limit_error', 'The usage limit is reached.', {
    'retry-after': '3600',
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': String(Math.ceil(Date.now() / 1000) + seconds),
  });
