/* Folded stacks, as flame graph tools use them: "main;solve;dot 12". */
#include <string.h>

#include "read/reader.h"
#include "read/tally.h"

#define PROBED_LINES 50

/* One column of weights, which becomes a run. */
typedef struct {
    PpTally tally;
    PpColumn *own, *with_callees;
    GArray *counted_at; /* per function: the last line that added to its weight with callees */
} Weights;

static void
weights_clear(Weights *weights)
{
    pp_tally_clear(&weights->tally);
    g_clear_pointer(&weights->counted_at, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Weights, weights_clear)

static gsize
trimmed_length(const char *text, gsize length)
{
    while (length > 0 && g_ascii_isspace(text[length - 1])) {
        length--;
    }
    return length;
}

static gboolean
has_content(const PpLine *line)
{
    return trimmed_length(line->text, line->length) > 0 && line->text[0] != '#';
}

/* Takes the last word off the line, if it is meant as a number and a stack is left. C++ frames hold
 * spaces, so only the last space ends the stack. */
static gboolean
take_weight(PpLine *line, const char **word, gsize *size)
{
    gsize end = trimmed_length(line->text, line->length);
    gsize start = end;

    while (start > 0 && strchr("0123456789.,+-eE", line->text[start - 1]) != NULL) {
        start--;
    }
    gsize length = trimmed_length(line->text, start);

    if (length == 0 || length == start || start == end || !g_ascii_isdigit(line->text[end - 1]) ||
        g_ascii_isalpha(line->text[start]) || !has_content(line)) {
        return FALSE;
    }
    *word = line->text + start;
    *size = end - start;
    line->length = start - 1;
    return TRUE;
}

static guint
count_weights(PpLine line)
{
    const char *word = NULL;
    gsize size = 0;
    guint count = 0;

    while (count < 2 && take_weight(&line, &word, &size)) {
        count++;
    }
    return count;
}

static gboolean
looks_folded(const PpSource *source)
{
    guint stacks = 0;
    guint others = 0;
    gboolean has_caller = FALSE;

    for (PpLine line = pp_source_lines(source);
         stacks + others < PROBED_LINES && pp_line_next(&line);) {
        if (count_weights(line) > 0) {
            stacks++;
            has_caller = has_caller || memchr(line.text, ';', line.length) != NULL;
        } else if (has_content(&line)) {
            others++;
        }
    }
    return has_caller && stacks > others;
}

/* A frame may end in a number too, so it takes two on every line to make a differential file. */
static gboolean
is_differential(const PpSource *source)
{
    for (PpLine line = pp_source_lines(source); pp_line_next(&line);) {
        if (count_weights(line) == 1) {
            return FALSE;
        }
    }
    return TRUE;
}

/* "_[k]" and its like give a frame's kind: kernel, JIT, inlined or waker. */
static const char *
frame_name(char *frame)
{
    gsize length = strlen(g_strstrip(frame));
    char *mark = length > 4 ? frame + length - 4 : NULL;

    if (mark != NULL && mark[0] == '_' && mark[1] == '[' && strchr("kjiw", mark[2]) != NULL &&
        mark[3] == ']') {
        *mark = '\0';
    }
    return length > 0 ? frame : "[unknown] (blank)";
}

static gboolean
add_stack(Weights *weights, const PpLine *stack, double weight)
{
    g_autofree char *frames = g_strndup(stack->text, stack->length);
    guint function = PP_NONE;

    for (char *rest = frames; rest != NULL;) {
        char *frame = strsep(&rest, ";");

        if (*frame == '\0') {
            continue;
        }
        function = pp_tally_function(&weights->tally, "", frame_name(frame));
        if (function == weights->counted_at->len) {
            g_array_set_size(weights->counted_at, function + 1);
            pp_column_set_number(weights->own, function, 0);
        }
        /* A recursive function counts once per stack. */
        if (g_array_index(weights->counted_at, gsize, function) != stack->place.line) {
            g_array_index(weights->counted_at, gsize, function) = stack->place.line;
            pp_tally_add(weights->with_callees, function, weight);
        }
    }
    if (function != PP_NONE) {
        pp_tally_add(weights->own, function, weight);
    }
    return function != PP_NONE;
}

static gboolean
read_line(Weights *const *columns, guint count, PpLine line, GError **error)
{
    double values[2] = { 0 };
    gboolean is_stack = TRUE;

    for (guint i = count; i > 0 && is_stack; i--) {
        const char *word = NULL;
        gsize size = 0;

        is_stack = take_weight(&line, &word, &size);
        if (is_stack && !pp_tally_parse(word, size, &values[i - 1])) {
            return pp_fail_at(error, PP_ERROR_PARSE, line.place,
                              "\"%.*s\" is not a plain count; write it without a sign or thousands "
                              "separators, as in \"main;solve 1234\"",
                              (int)MIN(size, 40), word);
        }
    }
    for (guint i = 0; i < count && is_stack; i++) {
        is_stack = add_stack(columns[i], &line, values[i]);
    }
    if (!is_stack && has_content(&line)) {
        columns[0]->tally.input->skipped_lines++;
    }
    return TRUE;
}

static gboolean
start_run(Weights *weights, PpProfile *profile, const char *label, PpPlace place, GError **error)
{
    if (!pp_tally_start(&weights->tally, profile, "folded stacks", place, error)) {
        return FALSE;
    }
    PpRun *run = weights->tally.run;

    run->label_is_stated = label != NULL;
    run->label = label != NULL ? pp_profile_intern(profile, label) : run->label;
    run->unit = pp_profile_intern(profile, "counts");
    run->clock = pp_profile_intern(profile, "folded stacks");
    weights->own = pp_tally_column(&weights->tally, PP_METRIC_INCLUSIVE_TIME, "Self");
    weights->with_callees =
        pp_tally_column(&weights->tally, PP_METRIC_WITH_CALLEES_PCT, "With callees (%)");
    weights->counted_at = g_array_new(FALSE, TRUE, sizeof(gsize));
    return TRUE;
}

static gboolean
finish_run(const Weights *weights, PpPlace place, GError **error)
{
    PpRun *run = weights->tally.run;
    double total = 0;

    for (guint i = 0; i < run->functions->len; i++) {
        total += pp_column_number(weights->own, i);
    }
    if (total == 0) {
        return pp_fail_at(error, PP_ERROR_NO_DATA, place,
                          "the stacks' counts add up to 0; profile a longer run");
    }
    run->profiled_time = total;
    for (guint i = 0; i < run->functions->len; i++) {
        pp_column_set_number(weights->with_callees, i,
                             round(1e6 * pp_column_number(weights->with_callees, i) / total) / 1e4);
    }
    return TRUE;
}

static gboolean
read_folded(PpProfile *profile, PpSource *source, GError **error)
{
    pp_tally_tidy(source);

    static const char *const labels[][2] = { { NULL }, { "before", "after" } };
    g_auto(Weights) first = { 0 };
    g_auto(Weights) second = { 0 };
    Weights *const columns[] = { &first, &second };
    guint count = is_differential(source) ? 2 : 1;
    PpPlace place = { source->path, 1 };

    for (guint i = 0; i < count; i++) {
        if (!start_run(columns[i], profile, labels[count - 1][i], place, error)) {
            return FALSE;
        }
    }
    for (PpLine line = pp_source_lines(source); pp_line_next(&line);) {
        if (!read_line(columns, count, line, error)) {
            return FALSE;
        }
    }
    pp_tally_note(&first.tally, "Folded stacks state no unit: their counts may be samples, cycles "
                                "or time, and two files compare only if they were recorded alike.");
    return finish_run(&first, place, error) && (count == 1 || finish_run(&second, place, error));
}

const PpReader pp_folded_reader = {
    .name = "folded",
    .probe = looks_folded,
    .read = read_folded,
};
