/* false-function-attribute: a pure or const function has an effect, or a const one reads what changes. */
static struct table read_by_const;

static const char *attribute_of(const struct scope *scope) {
  return scope->site->flags & VARIANT ? "const" : "pure";
}

static void check_purity(struct scope *scope, const struct access *access) {
  if (scope->lost) /* it has allocated memory, which is its own to use */
    return;
  if (access->writes) {
    remark_with(scope->site, "fault", "false-function-attribute", users_site(access->site),
                "'%s' is declared %s at line %u, but writes to address %#lx", scope->site->text,
                attribute_of(scope), scope->site->line, (unsigned long)access->address);
    return;
  }
  for (uint64_t i = 0; i < access->size && scope->site->flags & VARIANT; i++) {
    struct entry *entry = add_to(&read_by_const, access->address + i);
    const uint64_t now = 0x100 | *(const uint8_t *)(access->address + i);
    if (entry->value && entry->value != now)
      remark_with(
          scope->site, "fault", "false-function-attribute", users_site(access->site),
          "'%s' is declared const at line %u, but reads address %#lx, which has changed since an earlier "
          "call",
          scope->site->text, scope->site->line, (unsigned long)access->address);
    entry->value = now;
  }
}

static void report_effect(const struct scope *scope, struct site *call) {
  remark_with(scope->site, "fault", "false-function-attribute", users_site(call),
              "'%s' is declared %s at line %u, but calls %s", scope->site->text, attribute_of(scope),
              scope->site->line, call->text);
}

void HOOK(enter_pure)(struct site *site, uint32_t base, uintptr_t frame) {
  GUARDED(open_scope(PURE, site, base, frame));
}
