// Usage: node validate.js SCHEMA FILE. Prints how many values break the schema.

import { readFileSync } from "node:fs";
import { Ajv } from "ajv";

const [schema, data] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const validate = new Ajv({ allErrors: true, strict: false }).compile(schema);
validate(data);
console.log(new Set(validate.errors?.map((error) => error.instancePath)).size);
