#include "analyse/names.h"

#include <string.h>

static PpSlice
between(const char *start, const char *end)
{
    return (PpSlice){ start, (gsize)(end - start) };
}

static const char *
end_of(PpSlice slice)
{
    return slice.text + slice.length;
}

static gboolean
starts_with(PpSlice slice, const char *prefix)
{
    gsize length = strlen(prefix);

    return slice.length >= length && memcmp(slice.text, prefix, length) == 0;
}

static gboolean
drop_suffix(PpSlice *slice, const char *suffix)
{
    gsize length = strlen(suffix);

    if (slice->length <= length || memcmp(end_of(*slice) - length, suffix, length) != 0) {
        return FALSE;
    }
    slice->length -= length;
    return TRUE;
}

static const char *
find(PpSlice slice, const char *part)
{
    /* Most names lack even the first character, and memmem() is slow to start. */
    const char *first = slice.length > 0 ? memchr(slice.text, *part, slice.length) : NULL;

    return first != NULL ? memmem(first, (gsize)(end_of(slice) - first), part, strlen(part)) : NULL;
}

static const char *
find_last(PpSlice slice, const char *part)
{
    return g_strrstr_len(slice.text, (gssize)slice.length, part);
}

static PpSlice
digits_at(const char *text)
{
    return (PpSlice){ text, strspn(text, "0123456789") };
}

static gboolean
is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* Ends the name at the mark, unless nothing would be left. Returns what it took off. */
static PpSlice
cut_at(PpSlice *name, const char *mark)
{
    const char *found = find(*name, mark);
    PpSlice rest = { 0 };

    if (found != NULL && found > name->text) {
        rest = between(found, end_of(*name));
        name->length -= rest.length;
    }
    return rest;
}

/* ONE View cuts the escaped text, so the cut can fall inside an entity. */
static void
drop_cut_mark(PpSlice *name)
{
    if (!drop_suffix(name, "...")) {
        return;
    }
    for (gsize back = 2; back <= 5 && back < name->length; back++) {
        if (*(end_of(*name) - back) == '&' && g_ascii_islower(*(end_of(*name) - back + 1))) {
            name->length -= back;
            return;
        }
    }
}

static gboolean
drop_clone_suffix(PpSlice *name)
{
    static const char *const suffixes[] = { "._omp_fn",    ".omp_outlined", ".omp_outlined_debug__",
                                            "..omp_par",   ".extracted",    ".isra",
                                            ".constprop",  ".part",         ".cold",
                                            ".lto_priv",   ".llvm",         ".localalias",
                                            ".specialized" };
    PpSlice rest = *name;

    while (rest.length > 0 && strchr(".0123456789", *(end_of(rest) - 1)) != NULL) {
        rest.length--;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (drop_suffix(&rest, suffixes[i])) {
            *name = rest;
            return TRUE;
        }
    }
    return FALSE;
}

static void
drop_clone_marks(PpSymbol *symbol)
{
    PpSlice *name = &symbol->name;
    PpSlice bracketed = cut_at(name, " [clone ");
    const char *end = end_of(*name);

    cut_at(name, "@@");
    cut_at(name, "@GLIBC");
    if (end_of(*name) != end) {
        return;
    }
    PpSlice intel_region = cut_at(name, "$omp$");
    const char *line = intel_region.length > 0 ? find_last(intel_region, "@") : NULL;

    if (line != NULL) {
        symbol->line = digits_at(line + 1);
    }
    cut_at(name, ".DIR.OMP.");
    while (drop_clone_suffix(name)) {
    }
    symbol->clone = between(end_of(*name), end);
    if (bracketed.length > 0) {
        symbol->clone = between(bracketed.text + strlen(" [clone "), end_of(bracketed));
        cut_at(&symbol->clone, "]");
    }
}

/* The length of "operator" and its symbol, if that is what starts here. */
static gsize
operator_length(PpSlice rest)
{
    static const char *const symbols[] = { "()", "[]", "<=>", "<<=", ">>=", "->*", "<<",
                                           ">>", "<=", ">=",  "->",  "<",   ">" };
    gsize length = strlen("operator");

    if (!starts_with(rest, "operator") ||
        (rest.length > length && is_word_character(rest.text[length]))) {
        return 0;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (starts_with(between(rest.text + length, end_of(rest)), symbols[i])) {
            return length + strlen(symbols[i]);
        }
    }
    return length;
}

/* From an opening parenthesis to its match; nothing if the name is cut before that. */
static PpSlice
parenthesized(PpSlice rest)
{
    int depth = 0;

    for (gsize i = 0; i < rest.length; i++) {
        depth += (rest.text[i] == '(') - (rest.text[i] == ')');
        if (depth == 0) {
            return (PpSlice){ rest.text, i + 1 };
        }
    }
    return (PpSlice){ 0 };
}

/* Not so in "(anonymous namespace)", "decltype(x)", Go's "pkg.(*T).f" or prose: "read (MPI)". */
static gboolean
opens_parameters(const char *start, const char *at)
{
    PpSlice before = between(start, at);

    return at > start && strchr(" :.", at[-1]) == NULL &&
           !(before.length >= 8 && memcmp(at - 8, "decltype", 8) == 0);
}

static void
drop_signature(PpSymbol *symbol)
{
    const char *start = symbol->name.text;
    const char *end = end_of(symbol->name);
    const char *after_type = start;
    const char *at = start;
    gboolean in_operator = FALSE;
    int depth = 0;

    while (at < end && !(depth == 0 && *at == '(' && opens_parameters(start, at))) {
        gboolean may_be_operator = *at == 'o' && (at == start || !is_word_character(at[-1]));
        gsize token = may_be_operator ? operator_length(between(at, end)) : 0;

        if (token > 0) {
            in_operator |= depth == 0;
        } else if (*at == '<' || *at == '(' || *at == '{' || *at == '[') {
            depth++;
        } else if (*at == '>' || *at == ')' || *at == '}' || *at == ']') {
            depth = MAX(depth - 1, 0);
        } else if (*at == ' ' && depth == 0 && !in_operator) {
            after_type = at + 1;
        }
        at += MAX(token, 1);
    }
    PpSlice name = between(after_type, at);
    gboolean is_signature = at < end || memchr(name.text, '<', name.length) != NULL;

    /* A stub stays apart from the function that it leads to. */
    if (is_signature && name.length > 0 && *name.text != '<' &&
        find(between(at, end), "@plt") == NULL) {
        symbol->name = name;
        symbol->parameters = parenthesized(between(at, end));
    }
}

static void
drop_internal_namespace(PpSlice *name)
{
    const char *scope = starts_with(*name, "_INTERNAL") ? find(*name, "::") : NULL;

    if (scope != NULL && scope + 2 < end_of(*name)) {
        *name = between(scope + 2, end_of(*name));
    }
}

/* Splits OWNER, the mark and NAME, where both are there. */
static gboolean
split_owner(PpSymbol *symbol, PpSlice whole, const char *mark_start, const char *mark)
{
    if (mark_start == NULL || mark_start <= whole.text ||
        mark_start + strlen(mark) >= end_of(whole)) {
        return FALSE;
    }
    symbol->owner = between(whole.text, mark_start);
    symbol->name = between(mark_start + strlen(mark), end_of(whole));
    return TRUE;
}

/* __nv_NAME__[PARALLEL_]F<n>L<line>_<n>[_] */
static gboolean
read_flang_region(PpSymbol *symbol)
{
    if (!starts_with(symbol->name, "__nv_")) {
        return FALSE;
    }
    PpSlice name = between(symbol->name.text + strlen("__nv_"), end_of(symbol->name));
    const char *file = find_last(name, "_F");
    const char *line = file != NULL ? end_of(digits_at(file + 2)) : NULL;

    if (line == NULL || line == file + 2 || *line != 'L') {
        return FALSE;
    }
    name = between(name.text, file);
    drop_suffix(&name, "_PARALLEL");
    drop_suffix(&name, "_");
    if (name.length == 0) {
        return FALSE;
    }
    const char *module = find_last(name, "_module_");
    const char *mod = find_last(name, "_mod_");
    gboolean is_mod = module == NULL || (mod != NULL && mod > module);

    symbol->name = name;
    symbol->line = digits_at(line + 1);
    split_owner(symbol, name, is_mod ? mod : module, is_mod ? "_mod_" : "_module_");
    return TRUE;
}

static void
drop_fortran_mangling(PpSymbol *symbol)
{
    PpSlice name = symbol->name;

    if (read_flang_region(symbol)) {
        return;
    }
    if (starts_with(name, "__")) {
        split_owner(symbol, between(name.text + 2, end_of(name)), find(name, "_MOD_"), "_MOD_");
    } else if (starts_with(name, "_QM")) {
        split_owner(symbol, between(name.text + 3, end_of(name)), find_last(name, "P"), "P");
    } else if (starts_with(name, "_QP") && name.length > 3) {
        symbol->name = between(name.text + 3, end_of(name));
    } else if (drop_suffix(&name, "_") && !split_owner(symbol, name, find(name, "_mp_"), "_mp_") &&
               symbol->clone.length > 0 && *(end_of(name) - 1) != '_') {
        symbol->name = name;
        symbol->lost_underscore = TRUE;
    }
}

PpSymbol
pp_symbol_parse(const char *text)
{
    PpSymbol symbol = { .name = { text, strlen(text) } };

    if (strpbrk(text, " .@$(<") != NULL) {
        drop_cut_mark(&symbol.name);
        drop_suffix(&symbol.name, " (inlined)");
        drop_clone_marks(&symbol);
        drop_signature(&symbol);
        drop_suffix(&symbol.name, "[abi:cxx11]");
    }
    drop_internal_namespace(&symbol.name);
    if (symbol.parameters.length == 0) {
        drop_fortran_mangling(&symbol);
    }
    return symbol;
}

char *
pp_short_name(const char *symbol)
{
    PpSlice name = pp_symbol_parse(symbol).name;

    return name.length > 0 ? g_strndup(name.text, name.length) : g_strdup("[unknown]");
}

gboolean
pp_name_is_placeholder(const char *name)
{
    static const char *const prefixes[] = {
        "0x",
        "[unknown]",
        "unknown_function",
        "unknown_kernel_region",
        "Unknown function",
        "Unknown kernel",
        "@plt",
        ".plt",
        ".text@",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (*name == *prefixes[i] && g_str_has_prefix(name, prefixes[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

gsize
pp_bare_name_length(const char *name, gsize length)
{
    return length > 1 && name[length - 1] == '_' && name[length - 2] != '_' ? length - 1 : length;
}

gboolean
pp_name_is_main(const char *short_name)
{
    return g_str_equal(short_name, "main") || g_str_has_prefix(short_name, "MAIN_");
}
