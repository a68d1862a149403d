/** The part of `@std/assert` that the project uses, over `node:assert`. */
import nodeAssert from "node:assert/strict";

// deno-lint-ignore no-explicit-any
type ErrorClass<E> = abstract new (...args: any[]) => E;

export function assert(value: unknown, message?: string): asserts value {
  nodeAssert.ok(value, message ?? "Expected a truthy value.");
}

export function assertFalse(value: unknown, message?: string): void {
  assert(!value, message ?? "Expected a falsy value.");
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  if (message === undefined) nodeAssert.deepEqual(actual, expected);
  else nodeAssert.deepEqual(actual, expected, message);
}

export function assertNotEquals<T>(actual: T, expected: T, message?: string): void {
  nodeAssert.notDeepEqual(actual, expected, message ?? `Expected a value other than ${Deno.inspect(expected)}.`);
}

export function assertMatch(actual: string, expected: RegExp, message?: string): void {
  assert(expected.test(actual), message ?? `Expected to match ${expected}:\n${actual}`);
}

export function assertNotMatch(actual: string, expected: RegExp, message?: string): void {
  assert(!expected.test(actual), message ?? `Expected not to match ${expected}:\n${actual}`);
}

export function assertStringIncludes(actual: string, expected: string, message?: string): void {
  assert(actual.includes(expected), message ?? `Expected to contain "${expected}":\n${actual}`);
}

export function assertThrows<E extends Error>(run: () => unknown, type: ErrorClass<E>, includes?: string): E {
  try {
    run();
  } catch (error) {
    return expectError(error, type, includes);
  }
  nodeAssert.fail("Expected the function to throw.");
}

export function assertRejects<E extends Error>(
  run: () => PromiseLike<unknown>,
  type: ErrorClass<E>,
  includes?: string,
): PromiseLike<E> {
  return run().then(
    () => nodeAssert.fail("Expected the function to reject."),
    (error) => expectError(error, type, includes),
  );
}

function expectError<E extends Error>(error: unknown, type: ErrorClass<E>, includes = ""): E {
  assert(error instanceof type, `Expected ${type.name}, got ${error}`);
  assertStringIncludes(error.message, includes);
  return error;
}
