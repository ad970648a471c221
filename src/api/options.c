#include "api/options.h"

#include "api/errors.h"
#include "base/number.h"
#include "base/rich.h"
#include "figure/figure.h"

typedef struct Option Option;

struct Option {
    const char *name;
    gboolean (*set)(PpOptions *options, const Option *option, const char *value, GError **error);
    gsize member;
    double least, most;
};

static gboolean
set_switch(PpOptions *options, const Option *option, G_GNUC_UNUSED const char *value,
           G_GNUC_UNUSED GError **error)
{
    G_STRUCT_MEMBER(gboolean, options, option->member) = TRUE;
    return TRUE;
}

static gboolean
set_string(PpOptions *options, const Option *option, const char *value,
           G_GNUC_UNUSED GError **error)
{
    g_free(G_STRUCT_MEMBER(char *, options, option->member));
    G_STRUCT_MEMBER(char *, options, option->member) = g_strdup(value);
    return TRUE;
}

static gboolean
read_number(const Option *option, const char *value, double *number, GError **error)
{
    gsize length = strlen(value) - (g_str_has_suffix(value, "%") ? 1 : 0);
    g_autofree char *text = g_strdelimit(g_strndup(value, length), ",", '.');
    const char *comma = strchr(value, ',');
    /* "1,000" may mean one or a thousand. */
    gboolean is_ambiguous = comma != NULL && strspn(comma + 1, "0123456789") == 3;

    return (!is_ambiguous && pp_number_parse(text, strlen(text), number) &&
            *number >= option->least && *number <= option->most) ||
           pp_fail(error, PP_ERROR_USAGE, "--%s cannot be \"%s\"; give a number from %s to %s",
                   option->name, value, pp_compact(option->least, 0).text,
                   pp_compact(option->most, 0).text);
}

static gboolean
set_number(PpOptions *options, const Option *option, const char *value, GError **error)
{
    double number = 0;

    if (!read_number(option, value, &number, error)) {
        return FALSE;
    }
    G_STRUCT_MEMBER(double, options, option->member) = number;
    return TRUE;
}

static gboolean
set_parameter(PpOptions *options, const Option *option, const char *value,
              G_GNUC_UNUSED GError **error)
{
    g_hash_table_insert(options->parameters, g_strdup(option->name), g_strdup(value));
    return TRUE;
}

static gboolean
set_top(PpOptions *options, const Option *option, const char *value, GError **error)
{
    double number = 0;

    if (!read_number(option, value, &number, error)) {
        return FALSE;
    }
    return number == floor(number) && strchr(value, '%') == NULL
               ? set_parameter(options, option, pp_compact(number, 0).text, error)
               : pp_fail(error, PP_ERROR_USAGE, "--top cannot be \"%s\"; give a number of rows",
                         value);
}

static gboolean
check_pair(const Option *option, const char *value, GError **error)
{
    return (*value != '\0' && strchr(value + 1, '=') != NULL) ||
           pp_fail(error, PP_ERROR_USAGE, "--%s cannot be \"%s\"; write NAME=VALUE", option->name,
                   value);
}

static gboolean
set_named_parameter(PpOptions *options, const Option *option, const char *value, GError **error)
{
    if (!check_pair(option, value, error)) {
        return FALSE;
    }
    const char *equals = strchr(value + 1, '=');

    g_hash_table_insert(options->parameters, g_strndup(value, (gsize)(equals - value)),
                        g_strdup(equals + 1));
    return TRUE;
}

static gboolean
add_to_list(PpOptions *options, const Option *option, const char *value, GError **error)
{
    if (*value == '\0') {
        return pp_fail(error, PP_ERROR_USAGE, "--%s is empty; give it a name", option->name);
    }
    g_ptr_array_add(G_STRUCT_MEMBER(GPtrArray *, options, option->member), g_strdup(value));
    return TRUE;
}

static gboolean
add_pair(PpOptions *options, const Option *option, const char *value, GError **error)
{
    return check_pair(option, value, error) && add_to_list(options, option, value, error);
}

static gboolean
set_only(PpOptions *options, G_GNUC_UNUSED const Option *option, const char *value, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *pattern = pp_text_clean(value);
    GRegex *regex = g_regex_new(pattern, 0, 0, &cause);

    if (regex == NULL) {
        return pp_fail(error, PP_ERROR_USAGE,
                       "--only: %s; put a backslash before each of ( ) [ ] * + ? that is part of "
                       "a name",
                       cause->message);
    }
    g_clear_pointer(&options->only, g_regex_unref);
    options->only = regex;
    return TRUE;
}

static gboolean
set_figure(PpOptions *options, const Option *option, const char *value, GError **error)
{
    g_autofree const char **kinds = pp_figure_kinds();

    if (!g_strv_contains(kinds, value)) {
        g_autofree char *hint = pp_suggest(value, kinds);

        return pp_fail(error, PP_ERROR_USAGE, "unknown figure \"%s\"; %s", value, hint);
    }
    return set_string(options, option, value, error);
}

#define AT(name) offsetof(PpOptions, name)

static const Option known_options[] = {
    { .name = "template", .set = set_string, .member = AT(template_name) },
    { .name = "figure", .set = set_figure, .member = AT(figure) },
    { .name = "of", .set = set_parameter },
    { .name = "show", .set = set_parameter },
    { .name = "top", .set = set_top, .least = 1, .most = 1e7 },
    { .name = "set", .set = set_named_parameter },
    { .name = "size", .set = set_string, .member = AT(size) },
    { .name = "theme", .set = set_string, .member = AT(theme) },
    { .name = "title", .set = set_string, .member = AT(title) },
    { .name = "date", .set = set_string, .member = AT(date) },
    { .name = "dpi", .set = set_number, .member = AT(dpi), .least = 18, .most = 9600 },
    { .name = "transparent", .set = set_switch, .member = AT(is_transparent) },
    { .name = "svg-text", .set = set_switch, .member = AT(has_live_svg_text) },
    { .name = "label", .set = add_to_list, .member = AT(labels) },
    { .name = "baseline", .set = set_string, .member = AT(baseline) },
    { .name = "only", .set = set_only },
    { .name = "rename", .set = add_pair, .member = AT(renames) },
    { .name = "no-group", .set = set_switch, .member = AT(is_ungrouped) },
    { .name = "source-root", .set = set_string, .member = AT(source_root) },
    { .name = "keep-paths", .set = set_switch, .member = AT(keeps_paths) },
    { .name = "anonymize", .set = set_switch, .member = AT(is_anonymous) },
    { .name = "max-slowdown", .set = set_number, .member = AT(max_slowdown_pct), .most = 1e6 },
};

static gboolean
set_option(PpOptions *options, const char *name, const char *value, GError **error)
{
    const char *names[G_N_ELEMENTS(known_options) + 1] = { NULL };

    for (gsize i = 0; i < G_N_ELEMENTS(known_options); i++) {
        const Option *option = &known_options[i];

        names[i] = option->name;
        if (!g_str_equal(option->name, name)) {
            continue;
        }
        if ((value == NULL) != (option->set == set_switch)) {
            return pp_fail(error, PP_ERROR_USAGE, "--%s takes %s value", name, value ? "no" : "a");
        }
        return option->set(options, option, value, error);
    }
    g_autofree char *hint = pp_suggest(name, names);

    return pp_fail(error, PP_ERROR_USAGE, "unknown option \"%s\"; %s", name, hint);
}

bool
pp_options_set(PpOptions *options, const char *name, const char *value, PpError **error)
{
    g_return_val_if_fail(options != NULL && name != NULL, false);

    GError *cause = NULL;

    set_option(options, name, value, &cause);
    return pp_hand_over(cause, error);
}

gboolean
pp_options_keep_paths(const PpOptions *options)
{
    return options->keeps_paths && !options->is_anonymous;
}

PpOptions *
pp_options_new(void)
{
    PpOptions *options = g_new(PpOptions, 1);

    *options = (PpOptions){
        .parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .renames = g_ptr_array_new_with_free_func(g_free),
        .dpi = 192,
        .max_slowdown_pct = NAN,
    };
    return options;
}

static gpointer
copy_string(gconstpointer text, G_GNUC_UNUSED gpointer unused)
{
    return g_strdup(text);
}

static void
copy_parameter(gpointer name, gpointer value, gpointer parameters)
{
    g_hash_table_insert(parameters, g_strdup(name), g_strdup(value));
}

static gboolean
holds_string(const Option *option)
{
    return option->set == set_string || option->set == set_figure;
}

PpOptions *
pp_options_copy(const PpOptions *options)
{
    if (options == NULL) {
        return pp_options_new();
    }
    PpOptions *copy = g_memdup2(options, sizeof *options);

    for (gsize i = 0; i < G_N_ELEMENTS(known_options); i++) {
        if (holds_string(&known_options[i])) {
            char **text = G_STRUCT_MEMBER_P(copy, known_options[i].member);

            *text = g_strdup(*text);
        }
    }
    copy->parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_foreach(options->parameters, copy_parameter, copy->parameters);
    copy->labels = g_ptr_array_copy(options->labels, copy_string, NULL);
    copy->renames = g_ptr_array_copy(options->renames, copy_string, NULL);
    copy->only = options->only != NULL ? g_regex_ref(options->only) : NULL;
    return copy;
}

void
pp_options_free(PpOptions *options)
{
    if (options == NULL) {
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(known_options); i++) {
        if (holds_string(&known_options[i])) {
            g_free(G_STRUCT_MEMBER(char *, options, known_options[i].member));
        }
    }
    g_hash_table_unref(options->parameters);
    g_ptr_array_unref(options->labels);
    g_ptr_array_unref(options->renames);
    g_clear_pointer(&options->only, g_regex_unref);
    g_free(options);
}
