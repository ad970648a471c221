/* --anonymize. Renaming is in rename.c. */
#include "analyse/disguise.h"

#include <string.h>

#include "analyse/categories.h"
#include "analyse/labels.h"
#include "analyse/names.h"
#include "analyse/stand_ins.h"
#include "profile/texts.h"

#define WORD_SEPARATORS " \"'`,;:=()<>“”"

typedef struct {
    PpProfile *profile;
    PpStandIns *stand_ins;
    GHashTable *replaced;  /* original -> stand-in, for names that other texts may quote */
    GPtrArray *phrases;    /* the labels and input names among them that are several words */
    GHashTable *scrubbed;  /* text -> the same without those names */
    GHashTable *originals; /* of short names and modules */
} Disguise;

static const char *
remember(const Disguise *disguise, const char *original, const char *stand_in)
{
    if (original != stand_in) {
        g_hash_table_insert(disguise->replaced, (gpointer)original, (gpointer)stand_in);
    }
    return stand_in;
}

static const char *
remember_phrase(const Disguise *disguise, const char *original, const char *stand_in)
{
    if (original != stand_in && strpbrk(original, WORD_SEPARATORS) != NULL) {
        g_ptr_array_add(disguise->phrases, (gpointer)original);
    }
    return remember(disguise, original, stand_in);
}

static const char *
replace_short_name(const Disguise *disguise, const char *text)
{
    const char *name = pp_profile_intern(disguise->profile, text);
    const char *stand_in = pp_stand_in_short_name(disguise->stand_ins, name);

    g_hash_table_insert(disguise->originals, (gpointer)stand_in, (gpointer)name);
    /* A function may be called "time", and sentences and headers still need that word. */
    return strpbrk(name, "_0123456789") != NULL && !g_ascii_isdigit(*name)
               ? remember(disguise, name, stand_in)
               : stand_in;
}

static const char *
replace_symbol(const Disguise *disguise, const char *symbol)
{
    g_autofree char *short_name = pp_short_name(symbol);

    replace_short_name(disguise, short_name);
    return pp_stand_in_symbol(disguise->stand_ins, symbol);
}

static const char *
replace_module(const Disguise *disguise, const char *module)
{
    const char *stand_in = pp_stand_in_module(disguise->stand_ins, module);

    g_hash_table_insert(disguise->originals, (gpointer)stand_in, (gpointer)module);
    return remember(disguise, module, stand_in);
}

static const char *
replace_name(const char *text, PpTextRole role, gpointer data)
{
    const Disguise *disguise = data;

    switch (role) {
    case PP_TEXT_FUNCTION:
        return replace_symbol(disguise, text);
    case PP_TEXT_MODULE:
        return replace_module(disguise, text);
    case PP_TEXT_FILE:
        return remember(disguise, text, pp_stand_in_numbered(disguise->stand_ins, "file", text));
    default:
        return text;
    }
}

/* Headers, notes and categories are a profiler's or a reader's words, but may quote a name. */
static const char *
scrub(const char *original, PpTextRole role, gpointer data)
{
    const Disguise *disguise = data;
    const char *known =
        role == PP_TEXT_OTHER ? g_hash_table_lookup(disguise->scrubbed, original) : original;

    if (known != NULL) {
        return known;
    }
    g_autoptr(GString) text = g_string_new(original);
    g_autoptr(GString) result = g_string_new(NULL);

    for (guint i = 0; i < disguise->phrases->len; i++) {
        const char *phrase = disguise->phrases->pdata[i];

        g_string_replace(text, phrase, g_hash_table_lookup(disguise->replaced, phrase), 0);
    }
    for (const char *rest = text->str; *rest != '\0';) {
        gsize length = strcspn(rest, WORD_SEPARATORS);

        length -= length > 1 && rest[length - 1] == '.';

        g_autofree char *word = g_strndup(rest, MAX(length, 1));
        const char *stand_in = g_hash_table_lookup(disguise->replaced, word);

        g_string_append(result, stand_in != NULL ? stand_in : word);
        rest += strlen(word);
    }
    known = pp_profile_intern(disguise->profile, result->str);
    g_hash_table_insert(disguise->scrubbed, (gpointer)original, (gpointer)known);
    return known;
}

static const char *
replace_category(const Disguise *disguise, const char *name)
{
    /* Users of ONE View name categories after their libraries. */
    return pp_category_phrase(name) != NULL
               ? name
               : pp_stand_in_numbered(disguise->stand_ins, "category", name);
}

/* "Exe (%): 96.00, libfoo (%): 4.00" */
static const char *
replace_categories(const Disguise *disguise, const char *text)
{
    static const char mark[] = "(%):";
    g_autoptr(GString) result = g_string_new(NULL);

    for (const char *at = strstr(text, mark); at != NULL; at = strstr(text, mark)) {
        g_autofree char *name = g_strstrip(g_strndup(text, (gsize)(at - text)));
        gsize length = strlen(mark) + strspn(at + strlen(mark), "0123456789.,; ");

        g_string_append_printf(
            result, "%s %.*s",
            replace_category(disguise, pp_profile_intern(disguise->profile, name)), (int)length,
            at);
        text = at + length;
    }
    return result->len > 0 ? pp_profile_intern(disguise->profile, result->str) : NULL;
}

/* A text cell may hold anything. That there were compile options still shows a module has source.
 */
static void
clear_text_cells(const Disguise *disguise, PpSheet *sheet)
{
    const char *withheld = pp_profile_intern(disguise->profile, "(withheld)");

    for (guint i = sheet->columns->len; i > 0; i--) {
        PpColumn *column = sheet->columns->pdata[i - 1];

        for (guint row = 0; row < column->texts->len; row++) {
            const char *text = pp_column_text(column, row);

            if (text != NULL) {
                pp_column_set_text(column, row,
                                   column->metric == PP_METRIC_CATEGORIES
                                       ? replace_categories(disguise, text)
                                       : withheld);
            }
        }
        if (column->metric == PP_METRIC_NONE && column->numbers->len == 0) {
            g_ptr_array_remove_index(sheet->columns, i - 1);
        }
    }
}

/* Whether runs share a machine and a toolchain decides how they are compared. */
static void
replace_facts(const Disguise *disguise, const char **facts)
{
    const char *machine = facts[PP_FACT_MACHINE];
    const char *compiler = facts[PP_FACT_COMPILER];

    if (machine != NULL) {
        facts[PP_FACT_MACHINE] = pp_stand_in_numbered(disguise->stand_ins, "machine", machine);
    }
    if (compiler != NULL || facts[PP_FACT_FLAGS] != NULL) {
        g_autofree char *both =
            g_strconcat(compiler != NULL ? compiler : "", " ", facts[PP_FACT_FLAGS], NULL);

        facts[PP_FACT_COMPILER] = pp_stand_in_numbered(disguise->stand_ins, "toolchain",
                                                       pp_profile_intern(disguise->profile, both));
    }
    facts[PP_FACT_FLAGS] = facts[PP_FACT_DATE] = facts[PP_FACT_ARCHITECTURE] =
        facts[PP_FACT_SETTINGS] = NULL;
}

/* Builds are grouped by a shared last part, as in "gcc_HBM", so that part keeps a name of its own.
 */
static const char *
replace_label(const Disguise *disguise, const char *label)
{
    const char *last = strrchr(label, '_');

    /* A count names nothing, and may be what makes the runs a scaling study. */
    if (pp_label_workers(label).count > 0) {
        return label;
    }
    if (last == NULL || last == label || last[1 + strspn(last + 1, "0123456789")] == '\0') {
        return pp_stand_in_numbered(disguise->stand_ins, "build", label);
    }
    g_autofree char *first = g_strndup(label, (gsize)(last - label));
    g_autofree char *name =
        g_strconcat(pp_stand_in_numbered(disguise->stand_ins, "build",
                                         pp_profile_intern(disguise->profile, first)),
                    "_",
                    pp_stand_in_numbered(disguise->stand_ins, "set",
                                         pp_profile_intern(disguise->profile, last)),
                    NULL);

    return pp_profile_intern(disguise->profile, name);
}

static void
disguise_run(Disguise *disguise, PpRun *run)
{
    run->label = remember_phrase(disguise, run->label, replace_label(disguise, run->label));
    replace_facts(disguise, run->facts);
    clear_text_cells(disguise, &run->function_values);
    clear_text_cells(disguise, &run->loop_values);
    for (guint i = 0; i < run->categories->len; i++) {
        PpMeasure *category = &g_array_index(run->categories, PpMeasure, i);

        category->name = replace_category(disguise, category->name);
    }
    for (guint i = 0; i < run->functions->len; i++) {
        PpFunction *function = pp_run_function(run, i);

        function->alias =
            function->alias != NULL ? replace_short_name(disguise, function->alias) : NULL;
    }
    pp_run_rewrite_texts(run, replace_name, disguise);
}

GHashTable *
pp_disguise_all(PpProfile *profile)
{
    g_autoptr(PpStandIns) stand_ins = pp_stand_ins_new(profile);
    g_autoptr(GHashTable) replaced = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) scrubbed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    Disguise disguise = { profile, stand_ins, replaced,
                          phrases, scrubbed,  g_hash_table_new(g_str_hash, g_str_equal) };

    for (guint i = 0; i < profile->inputs->len; i++) {
        PpInput *input = pp_profile_input(profile, i);

        input->name = remember_phrase(&disguise, input->name,
                                      pp_stand_in_numbered(stand_ins, "input", input->name));
        input->sha256 = NULL;
    }
    for (guint i = 0; i < profile->runs->len; i++) {
        disguise_run(&disguise, pp_profile_run(profile, i));
    }
    for (guint i = 0; i < profile->runs->len; i++) {
        pp_run_rewrite_texts(pp_profile_run(profile, i), scrub, &disguise);
    }
    for (guint i = 0; i < profile->inputs->len; i++) {
        GPtrArray *notes = pp_profile_input(profile, i)->notes;

        for (guint n = 0; n < notes->len; n++) {
            notes->pdata[n] = (gpointer)scrub(notes->pdata[n], PP_TEXT_OTHER, &disguise);
        }
    }
    return disguise.originals;
}
