#include "template/compile.h"

#include "base/limits.h"
#include "scene/png_size.h"
#include "template/expression.h"

enum {
    MOST_NAMES = 1000,
    DEEPEST_STEP = 400,
};

/* Where compiling stands. Each element works on a copy, so names end with their element. */
typedef struct {
    PpExpressionContext context;
    const PpTemplateFiles *files;
    const PpTemplateFile *file;
    const char *file_name;
    unsigned content; /* PpContent */
    const char *parent;
    guint depth;
    GError **error;
} Compiler;

static gboolean compile_children(Compiler compiler, const xmlNode *parent, PpStep *step);

static const char *
name_of(const xmlNode *node)
{
    return (const char *)node->name;
}

static gboolean
is_element(const xmlNode *node, const char *name)
{
    return node != NULL && node->type == XML_ELEMENT_NODE && g_str_equal(name_of(node), name);
}

static PpArena *
arena_of(const Compiler *compiler)
{
    return compiler->context.template->arena;
}

static PpStep *
new_step(Compiler *compiler, const xmlNode *node, const PpElement *element)
{
    PpStep *step = pp_arena_new0(arena_of(compiler), PpStep, 1);

    compiler->context.place = (PpPlace){ compiler->file_name, pp_xml_place(node).line };
    *step = (PpStep){ .element = element, .place = compiler->context.place };
    return step;
}

#define REFUSE(compiler, ...)                                                                      \
    pp_fail_at((compiler)->error, PP_ERROR_PARSE, (compiler)->context.place, __VA_ARGS__)

static gboolean
add_scope(Compiler *compiler, PpScope scope, guint *slot)
{
    PpScope *kept = pp_arena_new0(arena_of(compiler), PpScope, 1);

    scope.outer = compiler->context.scope;
    scope.length = scope.outer != NULL ? scope.outer->length + 1 : 1;
    scope.slot = *slot = compiler->context.template->slot_count++;
    *kept = scope;
    compiler->context.scope = kept;
    return scope.length <= MOST_NAMES ||
           REFUSE(compiler, "over 1,000 names are in reach here; use fewer <let> elements");
}

static gboolean
needs_table_row(const PpPiece *piece)
{
    while (piece != NULL && (piece->expression == NULL || !piece->expression->needs_table_row)) {
        piece = piece->next;
    }
    return piece != NULL;
}

static gboolean
compile_value(const Compiler *compiler, const PpAttribute *attribute, const char *value,
              const PpPiece **text)
{
    const PpExpressionContext *context = &compiler->context;
    double number;

    if (attribute->type >= PP_ATTRIBUTE_TEXT) {
        return pp_text_compile(context, value, text, compiler->error) &&
               (*text == NULL || (*text)->next != NULL || (*text)->literal == NULL ||
                pp_attribute_read(attribute, pp_value_of_text((*text)->literal), context->place,
                                  &number, compiler->error));
    }
    PpPiece *piece = pp_arena_new0(arena_of(compiler), PpPiece, 1);

    *text = piece;
    if (attribute->type == PP_ATTRIBUTE_LITERAL) {
        piece->literal = pp_arena_copy(arena_of(compiler), value, -1);
        return TRUE;
    }
    if (*value == '{') {
        return REFUSE(compiler, "%s is an expression already; remove its braces", attribute->name);
    }
    gboolean is_bare = attribute->type == PP_ATTRIBUTE_KEY && pp_is_variable_name(value);
    g_autofree char *source = g_strconcat(is_bare ? "$" : "", value, NULL);

    piece->expression = pp_expression_compile(context, source, compiler->error);
    return piece->expression != NULL;
}

/* Compiles those of the attributes that are worked out per row, or else the others. */
static gboolean
compile_settings(const Compiler *compiler, const xmlNode *node, const PpAttribute *attribute,
                 gboolean per_row, PpStep *step)
{
    gboolean shapes_table = compiler->content == PP_HOLDS_COLUMNS && !is_element(node, "let") &&
                            !(per_row && is_element(node, "column"));

    for (; attribute->name != NULL; attribute++) {
        const char *value = pp_xml_attribute(node, attribute->name);

        if ((value == NULL || *value == '\0') && attribute->is_required) {
            return REFUSE(compiler, "<%s> lacks its %s; add %s=\"...\"", name_of(node),
                          attribute->name, attribute->name);
        }
        if (value == NULL || attribute->is_per_row != per_row) {
            continue;
        }
        PpSetting *setting = pp_arena_new0(arena_of(compiler), PpSetting, 1);

        *setting = (PpSetting){ .attribute = attribute, .next = step->settings };
        step->settings = setting;
        if (!compile_value(compiler, attribute, value, &setting->text)) {
            return FALSE;
        }
        if (shapes_table && needs_table_row(setting->text)) {
            return REFUSE(compiler,
                          "%s is the same for all rows of the table, so it cannot use a row's "
                          "variable; use that inside the <column>, or in the table's where",
                          attribute->name);
        }
    }
    return TRUE;
}

static void
add_attribute_names(GPtrArray *names, const PpAttribute *attribute)
{
    for (; attribute->name != NULL; attribute++) {
        g_ptr_array_add(names, (gpointer)attribute->name);
    }
}

static void
add_parameter_names(GPtrArray *names, const PpTemplateFile *file)
{
    for (xmlNode *node = xmlDocGetRootElement(file->document)->children; node != NULL;
         node = node->next) {
        if (is_element(node, "param") && pp_xml_attribute(node, "name") != NULL) {
            g_ptr_array_add(names, (gpointer)pp_xml_attribute(node, "name"));
        }
    }
}

static gboolean
check_attribute_names(const Compiler *compiler, const xmlNode *node, const PpElement *element)
{
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(16);

    add_attribute_names(names, element->attributes);
    if (element->selects_rows) {
        add_attribute_names(names, pp_selection_attributes);
    }
    if (!element->is_part && pp_included_file(node) != NULL) {
        add_parameter_names(names, pp_included_file(node));
    }
    for (const xmlAttr *given = node->properties; given != NULL; given = given->next) {
        const char *name = (const char *)given->name;

        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            return pp_fail_unknown(compiler->error, compiler->context.place, name,
                                   g_steal_pointer(&names), "<%s> has no attribute \"%s\"",
                                   element->name, name);
        }
    }
    return TRUE;
}

static gboolean
compile_source(Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const char *name = pp_xml_attribute(node, "of");
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(32);

    if (name == NULL) {
        for (const PpAttribute *other = pp_selection_attributes; other->name != NULL; other++) {
            name = pp_xml_attribute(node, other->name) != NULL ? other->name : name;
        }
        return (is_element(node, "let") && name == NULL && !pp_xml_attribute(node, "sum")) ||
               REFUSE(compiler,
                      "<%s> does not say which rows it is of; add of=\"loops\" or the like",
                      name_of(node));
    }
    for (const PpRowSource *const *source = pp_row_sources; *source != NULL; source++) {
        if (g_str_equal((*source)->name, name)) {
            step->source = *source;
            return add_scope(
                compiler,
                (PpScope){ .source = *source, .needs_table_row = is_element(node, "table") },
                &step->row_slot);
        }
        g_ptr_array_add(names, (gpointer)(*source)->name);
    }
    return pp_fail_unknown(compiler->error, compiler->context.place, name, g_steal_pointer(&names),
                           "there are no rows of \"%s\"", name);
}

/* Leaves the compiler in the scope of the element's rows, if it has any. */
static gboolean
compile_attributes(Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const PpElement *element = step->element;

    if (!check_attribute_names(compiler, node, element) ||
        !compile_settings(compiler, node, element->attributes, FALSE, step)) {
        return FALSE;
    }
    if (element->selects_rows &&
        !(compile_settings(compiler, node, pp_selection_attributes, FALSE, step) &&
          compile_source(compiler, node, step) &&
          compile_settings(compiler, node, pp_selection_attributes, TRUE, step))) {
        return FALSE;
    }
    return compile_settings(compiler, node, element->attributes, TRUE, step);
}

static gboolean
uses_table_row(const PpStep *step)
{
    gboolean uses = needs_table_row(step->text);

    for (const PpSetting *setting = step->settings; setting != NULL; setting = setting->next) {
        uses |= needs_table_row(setting->text);
    }
    for (const PpStep *child = step->children; child != NULL && !uses; child = child->next) {
        uses = uses_table_row(child);
    }
    return uses;
}

/* Brings the name of a <let> or <param> into reach. */
static gboolean
declare(Compiler *compiler, PpStep *step)
{
    PpScope scope = {
        .name = pp_step_setting(step, "name")->text->literal,
        .formula = step->is_formula ? step : NULL,
        .needs_table_row = step->is_formula && uses_table_row(step),
    };

    if (!pp_is_variable_name(scope.name)) {
        return REFUSE(compiler, "\"%s\" cannot name a variable; use letters, digits and hyphens",
                      scope.name);
    }
    return add_scope(compiler, scope, &step->value_slot);
}

/* `caller` and `include` are the place that includes the file, and are NULL for the main one. */
static gboolean
compile_parameter(Compiler *compiler, const xmlNode *node, const Compiler *caller,
                  const xmlNode *include, PpStep *step)
{
    if (!compile_attributes(compiler, node, step)) {
        return FALSE;
    }
    const char *name = pp_step_setting(step, "name")->text->literal;
    const char *given = include != NULL ? pp_xml_attribute(include, name) : NULL;
    const PpSetting *fallback = pp_step_setting(step, "default");
    GPtrArray *settable = compiler->context.template->parameters;

    step->text = fallback != NULL ? fallback->text : NULL;
    step->is_formula = compiler->content == PP_HOLDS_COLUMNS;
    if (given != NULL) {
        if (!pp_text_compile(&caller->context, given, &step->text, compiler->error)) {
            return FALSE;
        }
    } else if (include == NULL || compiler->file->folder != NULL) {
        step->parameter = name;
        if (!g_ptr_array_find_with_equal_func(settable, name, g_str_equal, NULL)) {
            g_ptr_array_add(settable, (gpointer)name);
        }
    }
    return declare(compiler, step);
}

/* Moves the compiler into a file, and compiles the file's parameters. */
static gboolean
open_file(Compiler *compiler, const PpTemplateFile *file, const xmlNode *include, PpStep *step)
{
    const Compiler caller = *compiler;
    const xmlNode *root = xmlDocGetRootElement(file->document);
    const char *expected = include != NULL ? "part" : "report";
    PpStep **link = &step->parameters;

    compiler->file = file;
    /* A line of a built-in file would mean nothing to the user. */
    compiler->file_name =
        file->folder != NULL ? pp_arena_copy(arena_of(compiler), file->name, -1) : NULL;
    compiler->context.place = (PpPlace){ compiler->file_name, pp_xml_place(root).line };
    /* A user's names must not change what a built-in part means. */
    compiler->context.scope = file->folder != NULL ? compiler->context.scope : NULL;
    if (!is_element(root, expected)) {
        return REFUSE(compiler, "the outermost element is <%s>; %s must be one <%s>", name_of(root),
                      include != NULL ? "an included file" : "a template", expected);
    }
    for (const xmlNode *node = root->children; node != NULL; node = node->next) {
        if (is_element(node, "param")) {
            *link = new_step(compiler, node, pp_element_find("param"));
            if (!compile_parameter(compiler, node, &caller, include, *link)) {
                return FALSE;
            }
            link = &(*link)->next;
        }
    }
    return TRUE;
}

static gboolean
compile_image(const Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const char *name = pp_xml_attribute(node, "file");
    PpPngSize size;

    step->png = pp_template_files_read_beside(compiler->files, compiler->file, name, step->place,
                                              compiler->error);
    if (step->png == NULL) {
        return FALSE;
    }
    g_ptr_array_add(compiler->context.template->images, step->png);
    return pp_png_size(step->png, &size) ||
           REFUSE(compiler, "\"%s\" is not a PNG image of at most %s pixels a side; save it as one",
                  name, pp_fixed(PP_MAX_IMAGE_PIXELS, 0).text);
}

static gboolean
check_sense(const Compiler *compiler, const xmlNode *node, const PpStep *step)
{
    gboolean has_value = pp_step_setting(step, "value") != NULL;
    gboolean has_sum = pp_step_setting(step, "sum") != NULL;
    gboolean has_content = pp_holds_words(node);

    if (is_element(node, "column") && !has_value && !has_content) {
        return REFUSE(compiler, "<column> has nothing to show; give it a value, or text inside");
    }
    if (is_element(node, "let") && has_value + has_sum + has_content != 1) {
        return REFUSE(compiler, "<let> needs one meaning; give it a value, a sum or text inside");
    }
    if (is_element(node, "else")) {
        const xmlNode *before = xmlPreviousElementSibling((xmlNode *)node);

        return is_element(before, "if") || is_element(before, "for-each") ||
               is_element(before, "table") ||
               (is_element(before, "else") && pp_xml_attribute(before, "test") != NULL) ||
               REFUSE(compiler, "<else> follows no <if>, <for-each> or <table>; put it just after "
                                "the end of one");
    }
    return TRUE;
}

static gboolean
refuse_element(const Compiler *compiler, const char *name)
{
    GPtrArray *names = g_ptr_array_new();

    for (const PpElement *element = pp_elements; element->name != NULL; element++) {
        if (element->stands_in & compiler->content) {
            g_ptr_array_add(names, (gpointer)element->name);
        }
    }
    if (pp_element_find(name) == NULL && names->len > 0) {
        g_ptr_array_add(names, (gpointer) "param");
        return pp_fail_unknown(compiler->error, compiler->context.place, name, names,
                               "there is no element <%s>", name);
    }
    g_ptr_array_unref(names);

    unsigned home = pp_element_find(name) != NULL ? pp_element_find(name)->stands_in : 0;

    return REFUSE(compiler, "<%s> cannot stand inside <%s>; %s", name, compiler->parent,
                  home == PP_HOLDS_COLUMNS     ? "put it in a <table>"
                  : home == PP_HOLDS_ITEMS     ? "put it in a <list>"
                  : home == PP_HOLDS_TEXT      ? "put it in a <p>"
                  : g_str_equal(name, "param") ? "put it directly in <report> or <part>"
                                               : "move it out");
}

static gboolean
compile_element(Compiler *outer, const xmlNode *node, PpStep *step)
{
    Compiler compiler = *outer;
    const PpElement *element = step->element;
    const PpTemplateFile *included = pp_included_file(node);

    if (element == NULL || (element->stands_in & compiler.content) == 0) {
        return refuse_element(&compiler, name_of(node));
    }
    if (++compiler.depth > DEEPEST_STEP) {
        return REFUSE(&compiler, "includes nest too deep; flatten the template");
    }
    if (!compile_attributes(&compiler, node, step) || !check_sense(&compiler, node, step) ||
        (is_element(node, "image") && !compile_image(&compiler, node, step))) {
        return FALSE;
    }
    if (included != NULL) {
        return open_file(&compiler, included, node, step) &&
               compile_children(compiler, xmlDocGetRootElement(included->document), step);
    }
    if (element->holds != PP_HOLDS_ANY) {
        compiler.parent = element->name;
        compiler.content = element->holds != (PP_HOLDS_BLOCKS | PP_HOLDS_TEXT) ? element->holds
                           : pp_holds_words(node)                              ? PP_HOLDS_TEXT
                                                                               : PP_HOLDS_BLOCKS;
    }
    step->holds_text = compiler.content == PP_HOLDS_TEXT && pp_holds_words(node);
    step->is_formula = outer->content == PP_HOLDS_COLUMNS && is_element(node, "let");
    return compile_children(compiler, node, step) &&
           (!is_element(node, "let") || declare(outer, step));
}

static gboolean
compile_words(Compiler *compiler, const xmlNode *node, gsize line, PpStep *step)
{
    const char *text = (const char *)node->content;

    compiler->context.place.line = line;
    if (compiler->content == PP_HOLDS_TEXT) {
        return pp_text_compile(&compiler->context, text, &step->text, compiler->error);
    }
    for (; g_ascii_isspace(*text); text++) {
        compiler->context.place.line += *text == '\n';
    }
    return REFUSE(compiler, "text cannot stand directly inside <%s>; %s", compiler->parent,
                  compiler->content == PP_HOLDS_BLOCKS    ? "put it in a <p>"
                  : compiler->content == PP_HOLDS_ITEMS   ? "put it in an <item>"
                  : compiler->content == PP_HOLDS_COLUMNS ? "put it in a <column>"
                                                          : "remove it");
}

/* The line on which a node ends. libxml2 knows it for start tags and comments, but not for text. */
static gsize
last_line(const xmlNode *node, gsize first_line)
{
    gsize line = node->type == XML_TEXT_NODE ? first_line : pp_xml_place(node).line;

    for (const xmlChar *at = node->content; node->type == XML_TEXT_NODE && *at != '\0'; at++) {
        line += *at == '\n';
    }
    for (const xmlNode *child = node->children; child != NULL; child = child->next) {
        line = last_line(child, line);
    }
    return line;
}

static gboolean
compile_children(Compiler compiler, const xmlNode *parent, PpStep *step)
{
    gboolean is_root = parent->parent->type == XML_DOCUMENT_NODE;
    PpStep **link = &step->children;

    for (const xmlNode *node = parent->children; node != NULL; node = node->next) {
        gboolean is_space = compiler.content == PP_HOLDS_TEXT && node->type == XML_TEXT_NODE &&
                            !is_element(node->next, "else");
        gboolean is_sound;

        if (is_space || pp_is_words(node)) {
            gsize line = node->prev != NULL ? last_line(node->prev, 0) : pp_xml_place(parent).line;

            *link = new_step(&compiler, parent, NULL);
            is_sound = compile_words(&compiler, node, line, *link);
        } else if (node->type == XML_ELEMENT_NODE && !(is_root && is_element(node, "param"))) {
            *link = new_step(&compiler, node, pp_element_find(name_of(node)));
            is_sound = compile_element(&compiler, node, *link);
        } else {
            continue;
        }
        if (!is_sound) {
            return FALSE;
        }
        link = &(*link)->next;
    }
    return TRUE;
}

gboolean
pp_template_compile(PpTemplate *template, const PpTemplateFiles *files, GError **error)
{
    const xmlNode *root = xmlDocGetRootElement(files->main->document);
    Compiler compiler = {
        .context = { .template = template, .xpath = pp_xpath_context_new() },
        .files = files,
        .file_name =
            files->folder != NULL ? pp_arena_copy(template->arena, files->main->name, -1) : NULL,
        .content = PP_HOLDS_BLOCKS,
        .parent = "report",
        .error = error,
    };
    PpStep *step = new_step(&compiler, root, pp_element_find("report"));
    gboolean is_sound = open_file(&compiler, files->main, NULL, step);

    compiler.context.place = step->place;
    is_sound = is_sound && compile_attributes(&compiler, root, step) &&
               compile_children(compiler, root, step);
    template->root = step;
    xmlXPathFreeContext(compiler.context.xpath);
    return is_sound;
}
