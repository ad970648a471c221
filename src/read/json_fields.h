/* Typed access to parsed JSON. The first fault is kept and later calls return harmless values, so
 * a caller checks once. A key that is absent or null, or an object that is NULL, is missing. */
#pragma once

#include <json.h>

#include "profile/profile.h"

typedef struct {
    PpProfile *profile;
    const char *file;
    char where[64]; /* the object being read, as in "runs[0].loops[3]" */
    GError *error;
} PpFields;

/* Keeps "WHERE: "KEY" CAUSE" as the fault, if it is the first. */
void pp_fields_fail(PpFields *fields, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The value if it is of that type; NULL, and a fault, if it is of another. */
json_object *pp_fields_expect(PpFields *fields, json_object *value, const char *key,
                              json_type type);
json_object *pp_fields_get(PpFields *fields, json_object *object, const char *key, json_type type);

/* 0 for a missing array, and after a fault. */
guint pp_fields_length(const PpFields *fields, json_object *array);

/* The item of an array, which must be an object. */
json_object *pp_fields_item(PpFields *fields, json_object *array, guint index);

/* A finite number, or NAN. An amount, such as a time or a share, is not negative either. */
double pp_fields_as_number(PpFields *fields, json_object *value, const char *key);
double pp_fields_as_amount(PpFields *fields, json_object *value, const char *key);

/* A string of the profile, or NULL. A name must be there. */
const char *pp_fields_text(PpFields *fields, json_object *object, const char *key);
const char *pp_fields_name(PpFields *fields, json_object *object, const char *key);

gboolean pp_fields_flag(PpFields *fields, json_object *object, const char *key);

/* A whole number below `limit`, or PP_NONE. */
guint pp_fields_index(PpFields *fields, json_object *object, const char *key, guint limit);

/* A whole number, or 0. */
guint pp_fields_count(PpFields *fields, json_object *object, const char *key);

/* The place of the text among `count` choices, or PP_NONE. */
guint pp_fields_choice(PpFields *fields, json_object *object, const char *key,
                       const char *const *choices, guint count);
