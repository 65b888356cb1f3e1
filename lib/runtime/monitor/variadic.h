/* va-arg-type. A variadic call's site has a letter for each argument; see checks/variadic_calls.cpp. */
struct arguments {
  const struct site *call; /* null: unknown */
  uint32_t next;
};

static __thread struct {
  const struct site *site;
  const void *callee;
} latest_variadic_call;

/* Targets pass and copy a va_list in different ways, so one is known by what it holds. */
enum { RECENT_LISTS = 128 };
static __thread struct list_state {
  uint64_t contents;
  const void *owner; /* stands for the running call of the variadic function */
  struct arguments arguments;
} list_states[RECENT_LISTS];
static __thread uint32_t list_count;

uint64_t HOOK(list_contents)(const void *list) { return hash_words(list, sizeof(va_list)); }

static const struct list_state *find_list(uint64_t contents) {
  for (uint32_t age = 1; age <= RECENT_LISTS; age++) {
    const struct list_state *state = &list_states[(list_count - age) % RECENT_LISTS];
    if (state->owner && state->contents == contents)
      return state;
  }
  return NULL;
}

static void add_list(const void *list, const void *owner, struct arguments arguments) {
  list_states[list_count++ % RECENT_LISTS] = (struct list_state){HOOK(list_contents)(list), owner, arguments};
}

static const char *argument_name(char type) {
  return type == 'i'   ? "a 32-bit integer"
         : type == 'l' ? "a 64-bit integer or pointer"
         : type == 'd' ? "a double"
         : type == 'x' ? "a long double"
                       : "a 128-bit floating-point number";
}

/* Says whether the argument has that type. After one that has not, the rest are unknown. */
static int take_argument(struct site *site, struct arguments *arguments, char taken) {
  const struct site *call = arguments->call;
  if (!call && arguments->next)
    return 0;
  const char passed = call ? call->text[arguments->next++] : '?';
  if (passed == taken && taken != '?')
    return 1;
  arguments->call = NULL;
  /* Some targets pass the widest numbers by address. */
  if (passed == '?' || taken == '?' || (passed == 'l' && taken == 'q'))
    remark_with(call, "question", "variadic-argument", site,
                "the check cannot compare the type that this takes with the one that was passed");
  else if (!passed)
    remark_with(call, "fault", "va-arg-type", site,
                "this takes more variadic arguments than the %u passed at %s:%u", arguments->next - 1,
                file_name(call), call->line);
  else /* the low half of an integer is there on most targets */
    remark_with(call, passed == 'l' && taken == 'i' ? "question" : "fault", "va-arg-type", site,
                "this takes variadic argument %u as %s, but %s:%u passes %s", arguments->next,
                argument_name(taken), file_name(call), call->line, argument_name(passed));
  return 0;
}

void HOOK(pass_arguments)(const struct site *site, const void *callee) {
  latest_variadic_call.site = site;
  latest_variadic_call.callee = callee;
}

const struct site *HOOK(receive_arguments)(const void *function) {
  const struct site *call = latest_variadic_call.callee == function ? latest_variadic_call.site : NULL;
  latest_variadic_call.callee = NULL;
  return call;
}

void HOOK(start_list)(const void *list, const void *owner, const struct site *call) {
  add_list(list, owner, (struct arguments){call, 0});
}

void HOOK(end_lists)(const void *owner) {
  for (size_t i = 0; i < RECENT_LISTS; i++)
    if (list_states[i].owner == owner)
      list_states[i].owner = NULL;
}

void HOOK(take_argument)(struct site *site, const void *list, uint64_t contents_before) {
  const struct list_state *found = find_list(contents_before);
  struct list_state state = found ? *found : (struct list_state){0};
  GUARDED(take_argument(users_site(site), &state.arguments, *site->text));
  if (found)
    add_list(list, state.owner, state.arguments);
}
