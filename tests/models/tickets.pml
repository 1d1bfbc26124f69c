// The ticket server (engine/src/stream/tickets.h): three threads take five tickets from an input,
// and then either push to an output or consume their ticket there. There are more threads than
// counters, as there are when threads are suspended. With one counter it is the naive server.
#define TICKETS 5

short counters[2];
byte count, issued;
short last_pushed = -1;

proctype thread() {
  short ticket;
  do
  :: atomic { issued < TICKETS -> ticket = issued; issued++ };
#ifndef WITHOUT_TURN
     counters[ticket % count] == ticket;
#endif
     if
     :: assert(ticket > last_pushed);
        last_pushed = ticket;
        counters[(ticket + 1) % count] = ticket + 1
#ifdef WITHOUT_CONSUMING
     :: skip
#else
     :: counters[(ticket + 1) % count] = ticket + 1
#endif
     fi
  :: issued == TICKETS -> break
  od
}

init {
  if
  :: count = 1
  :: count = 2
  fi;
#ifdef WITHOUT_EARLY_COUNTERS
  counters[1] = 1;
#else
  counters[1] = 1 - count;
#endif
  atomic { run thread(); run thread(); run thread() }
}
