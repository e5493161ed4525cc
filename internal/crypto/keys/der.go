package keys

import (
	"encoding/asn1"
	"strconv"
	"strings"
)

type algorithmIdentifier struct {
	Algorithm  asn1.ObjectIdentifier
	Parameters asn1.RawValue `asn1:"optional"`
}

type publicKeyInfo struct {
	Algorithm algorithmIdentifier
	Key       asn1.BitString
}

type privateKeyInfo struct {
	Version   int
	Algorithm algorithmIdentifier
	Key       []byte
}

const (
	oidRSA    = "1.2.840.113549.1.1.1"
	oidRSAPSS = "1.2.840.113549.1.1.10"
	oidDSA    = "1.2.840.10040.4.1"
	oidDH     = "1.2.840.113549.1.3.1"
	oidEC     = "1.2.840.10045.2.1"
)

func objectID(dotted string) (id asn1.ObjectIdentifier) {
	for arc := range strings.SplitSeq(dotted, ".") {
		number, _ := strconv.Atoi(arc)
		id = append(id, number)
	}
	return id
}

// identify builds an algorithm identifier. Parameters may be nil.
func identify(dotted string, parameters any) algorithmIdentifier {
	id := algorithmIdentifier{Algorithm: objectID(dotted)}
	if parameters != nil {
		id.Parameters.FullBytes = marshal(parameters)
	}
	return id
}

// marshal encodes one of this package's own structures, which cannot fail.
func marshal(value any) []byte {
	der, err := asn1.Marshal(value)
	if err != nil {
		panic(err)
	}
	return der
}

// unmarshal decodes the first value in der.
func unmarshal(der []byte, into any) error {
	if _, err := asn1.Unmarshal(der, into); err != nil {
		return errMalformed
	}
	return nil
}

func bitString(data []byte) asn1.BitString {
	return asn1.BitString{Bytes: data, BitLength: 8 * len(data)}
}

// ParseSPKI reads a SubjectPublicKeyInfo.
func ParseSPKI(der []byte) (*Key, error) {
	var info publicKeyInfo
	if err := unmarshal(der, &info); err != nil {
		return nil, err
	}
	return parsePayload(info.Algorithm, info.Key.RightAlign(), false)
}

// parsePKCS8 reads a PrivateKeyInfo that is not encrypted.
func parsePKCS8(der []byte) (*Key, error) {
	var info privateKeyInfo
	if err := unmarshal(der, &info); err != nil {
		return nil, err
	}
	return parsePayload(info.Algorithm, info.Key, true)
}

func parsePayload(id algorithmIdentifier, payload []byte, private bool) (*Key, error) {
	parameters := id.Parameters.FullBytes
	switch dotted := id.Algorithm.String(); dotted {
	case oidRSA:
		return parseRSA(payload, private)
	case oidRSAPSS:
		return parseRSAPSS(parameters, payload, private)
	case oidDSA:
		return parseDSA(parameters, payload, private)
	case oidDH:
		return parseDH(parameters, payload, private)
	case oidEC:
		if private {
			return parseSEC1(parameters, payload)
		}
		return parseECPoint(parameters, payload)
	default:
		if s := schemeNamed(dotted); s != nil {
			return s.parse(payload, private)
		}
		return nil, ErrUnsupportedFormat
	}
}

// SPKI encodes the public half.
func (k *Key) SPKI() []byte {
	return marshal(publicKeyInfo{k.material.algorithm(), bitString(k.material.publicBytes())})
}

func (k *Key) pkcs8() []byte {
	return marshal(privateKeyInfo{0, k.material.algorithm(), k.material.privateBytes()})
}
