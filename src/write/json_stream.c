#include "write/json_stream.h"

#include "base/number.h"

static void
append_string(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (const char *plain = text;; text++) {
        /* With "</" and "<!" escaped, the file can stand inside a page's <script> element. */
        if ((guchar)*text >= ' ' && *text != '"' && *text != '\\' &&
            !(text[0] == '<' && (text[1] == '/' || text[1] == '!'))) {
            continue;
        }
        g_string_append_len(out, plain, text - plain);
        plain = text + 1;
        if (*text == '\0') {
            break;
        }
        g_string_append_printf(out, *text == '"' || *text == '\\' ? "\\%c" : "\\u%04x", *text);
    }
    g_string_append_c(out, '"');
}

static void
break_line(const PpJson *json)
{
    g_string_append_c(json->out, '\n');
    for (guint i = 0; i < json->depth; i++) {
        g_string_append(json->out, "  ");
    }
}

static void
begin_item(PpJson *json, const char *key)
{
    if (json->has_items) {
        g_string_append(json->out, json->line_depth > 0 ? ", " : ",");
    }
    if (json->line_depth == 0 && json->depth > 0) {
        break_line(json);
    }
    if (key != NULL) {
        append_string(json->out, key);
        g_string_append(json->out, ": ");
    }
    json->has_items = TRUE;
}

void
pp_json_open(PpJson *json, const char *key, char bracket)
{
    begin_item(json, key);
    g_string_append_c(json->out, bracket);
    json->depth++;
    json->has_items = FALSE;
}

void
pp_json_open_line(PpJson *json, const char *key, char bracket)
{
    pp_json_open(json, key, bracket);
    json->line_depth = json->line_depth > 0 ? json->line_depth : json->depth;
}

void
pp_json_close(PpJson *json, char bracket)
{
    json->depth--;
    if (json->line_depth == 0 && json->has_items) {
        break_line(json);
    }
    if (json->line_depth > json->depth) {
        json->line_depth = 0;
    }
    g_string_append_c(json->out, bracket);
    json->has_items = TRUE;
}

void
pp_json_text(PpJson *json, const char *key, const char *text)
{
    begin_item(json, key);
    if (text == NULL) {
        g_string_append(json->out, "null");
    } else {
        append_string(json->out, text);
    }
}

void
pp_json_number(PpJson *json, const char *key, double value)
{
    begin_item(json, key);
    g_string_append(json->out, isfinite(value) ? pp_exact(value).text : "null");
}

void
pp_json_flag(PpJson *json, const char *key, gboolean value)
{
    begin_item(json, key);
    g_string_append(json->out, value ? "true" : "false");
}
