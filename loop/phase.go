package loop

// Phase is a part of a turn that runs callbacks.
type Phase uint8

// The phases, in the order of a turn.
const (
	PhaseTimers Phase = iota
	PhasePending
	PhaseIdle
	PhasePrepare
	PhasePoll
	PhaseCheck
	PhaseClose
)

func (p Phase) String() string {
	return [...]string{"timers", "pending", "idle", "prepare", "poll", "check", "close"}[p]
}

func (l *Loop) endPhase(phase Phase) {
	if l.AfterPhase != nil {
		l.AfterPhase(phase)
	}
}
