/* Appends JSON to a string as it goes, since a tree of a million loops would not fit in memory.
 * Every `key` is NULL for an item of an array. A missing number or text is null. */
#pragma once

#include <glib.h>

typedef struct {
    GString *out;
    guint depth;
    guint line_depth; /* the depth of the container that stays on one line, or 0 */
    gboolean has_items;
} PpJson;

/* `bracket` is '{' or '[', and then '}' or ']'. */
void pp_json_open(PpJson *json, const char *key, char bracket);
void pp_json_open_line(PpJson *json, const char *key, char bracket);
void pp_json_close(PpJson *json, char bracket);

void pp_json_text(PpJson *json, const char *key, const char *text);
void pp_json_number(PpJson *json, const char *key, double value);
void pp_json_flag(PpJson *json, const char *key, gboolean value);
