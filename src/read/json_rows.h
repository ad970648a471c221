#pragma once

#include "read/json_fields.h"

/* Reads the columns, functions and loops of a run's object. `fields->where` names that object. */
void pp_read_json_rows(PpFields *fields, json_object *object, PpRun *run);
