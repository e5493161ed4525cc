package http2

import (
	"errors"
	"math"
	"slices"

	h2 "golang.org/x/net/http2"
)

type (
	// Setting is one entry of a SETTINGS frame.
	Setting = h2.Setting
	// SettingID names a setting.
	SettingID = h2.SettingID
)

// Settings is what one end has asked of the other.
type Settings struct {
	HeaderTableSize, EnablePush, MaxStreams, InitialWindow, MaxFrameSize, MaxHeaderList, EnableConnect uint32
	Custom                                                                                             []Setting
}

func defaultSettings() Settings {
	return Settings{
		HeaderTableSize: 4096, EnablePush: 1, MaxStreams: math.MaxUint32,
		InitialWindow: defaultWindow, MaxFrameSize: 16384, MaxHeaderList: math.MaxUint32,
	}
}

func (c *Settings) maxPayload() int { return int(c.MaxFrameSize) }

func (c *Settings) standard(id SettingID) *uint32 {
	switch id {
	case h2.SettingHeaderTableSize:
		return &c.HeaderTableSize
	case h2.SettingEnablePush:
		return &c.EnablePush
	case h2.SettingMaxConcurrentStreams:
		return &c.MaxStreams
	case h2.SettingInitialWindowSize:
		return &c.InitialWindow
	case h2.SettingMaxFrameSize:
		return &c.MaxFrameSize
	case h2.SettingMaxHeaderListSize:
		return &c.MaxHeaderList
	case h2.SettingEnableConnectProtocol:
		return &c.EnableConnect
	}
	return nil
}

func (c *Settings) set(setting Setting) {
	if field := c.standard(setting.ID); field != nil {
		*field = setting.Val
	} else {
		c.Custom = append(slices.DeleteFunc(c.Custom, func(old Setting) bool { return old.ID == setting.ID }), setting)
	}
}

// SendSettings sends a SETTINGS frame, which takes effect when the peer acknowledges it.
func (s *Session) SendSettings(settings []Setting) {
	for _, setting := range settings {
		s.announced.set(setting)
	}
	s.inFlight = append(s.inFlight, settings)
	_ = s.framer.WriteSettings(settings...)
}

func (s *Session) onSettingsAcknowledged() *Failure {
	if len(s.inFlight) == 0 {
		return FailProtocol
	}
	before := s.Local
	for _, setting := range s.inFlight[0] {
		s.Local.set(setting)
	}
	s.inFlight = s.inFlight[1:]
	if s.Local.HeaderTableSize != before.HeaderTableSize {
		s.decoder.SetAllowedMaxDynamicTableSize(s.Local.HeaderTableSize)
	}
	if growth := int(s.Local.InitialWindow) - int(before.InitialWindow); growth != 0 {
		for _, st := range s.streams {
			st.receiveWindow.size += growth
			st.receiveWindow.left += growth
			s.noteConsumed(st)
		}
	}
	s.events.Settings(true)
	return nil
}

func (s *Session) onSettings(frame *h2.SettingsFrame) *Failure {
	if frame.IsAck() {
		return s.onSettingsAcknowledged()
	}
	if frame.NumSettings() > s.config.MaxSettings {
		return FailSettings
	}
	if !s.gotSettings {
		s.gotSettings, s.Remote.MaxStreams = true, math.MaxUint32
	}
	window := s.Remote.InitialWindow
	for i := range frame.NumSettings() {
		if failure := s.adopt(frame.Setting(i)); failure != nil {
			return failure
		}
	}
	if growth := int(s.Remote.InitialWindow) - int(window); growth != 0 {
		for _, st := range s.streams {
			if !s.widen(st, growth) {
				return FailFlowControl
			}
		}
	}
	_ = s.framer.WriteSettingsAck()
	s.openWaiting()
	s.events.Settings(false)
	return s.noteReply(acknowledgementCost)
}

func (s *Session) adopt(setting Setting) *Failure {
	if err := setting.Valid(); errors.Is(err, h2.ConnectionError(h2.ErrCodeFlowControl)) {
		return FailFlowControl
	} else if err != nil {
		return FailProtocol
	}
	switch {
	case setting.ID == h2.SettingEnableConnectProtocol && setting.Val < s.Remote.EnableConnect,
		setting.ID == h2.SettingEnablePush && setting.Val == 1 && !s.config.Server:
		return FailProtocol
	case setting.ID == h2.SettingHeaderTableSize:
		s.encoder.SetMaxDynamicTableSize(setting.Val)
	case s.Remote.standard(setting.ID) == nil && !slices.Contains(s.config.CustomSettings, uint16(setting.ID)):
		return nil
	}
	s.Remote.set(setting)
	return nil
}
