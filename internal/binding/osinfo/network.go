package osinfo

import "net"

type address struct {
	Name, Address, Netmask, Family string
	MAC                            string `js:"mac"`
	Internal                       bool
	CIDR                           string `js:"cidr"`
	Scopeid                        int
}

// addresses lists the addresses of the network interfaces that are up and running.
//
//op:sync
func addresses() ([]address, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	all := []address{}
	for _, device := range interfaces {
		if device.Flags&net.FlagUp == 0 || device.Flags&net.FlagRunning == 0 {
			continue
		}
		assigned, err := device.Addrs()
		if err != nil {
			return nil, err
		}
		for _, each := range assigned {
			if network, ok := each.(*net.IPNet); ok {
				all = append(all, describe(device, network))
			}
		}
	}
	return all, nil
}

func describe(device net.Interface, network *net.IPNet) address {
	mac := make(net.HardwareAddr, 6)
	copy(mac, device.HardwareAddr)
	entry := address{
		Name: device.Name, Address: network.IP.String(), Netmask: net.IP(network.Mask).String(), Family: "IPv4",
		MAC: mac.String(), Internal: device.Flags&net.FlagLoopback != 0, CIDR: network.String(),
	}
	if network.IP.To4() == nil {
		entry.Family = "IPv6"
		if network.IP.IsLinkLocalUnicast() {
			entry.Scopeid = device.Index
		}
	}
	return entry
}
