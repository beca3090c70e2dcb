"""Java's names as a textbook has them: private fields, a hand kept as a set, a shuffle by hand."""

# ruff: noqa: N802, N803

import random


class Card:
    def __init__(self, faceValue, suit):
        self.__faceValue = faceValue
        self.__suit = suit

    def getFaceValue(self):
        return self.__faceValue

    def getSuit(self):
        return self.__suit

    def getPointValue(self):
        if self.isAce():
            return 11
        return 10 if self.__faceValue > 10 else self.__faceValue

    def isAce(self):
        return self.__faceValue == 1

    @staticmethod
    def getAllSuits():
        return [0, 1, 2, 3]

    def toString(self):
        return f"{self.__faceValue}/{self.__suit}"


class Hand:
    def __init__(self):
        self.__cards = set()

    def addCard(self, card):
        self.__cards.add(card)

    def removeCard(self, card):
        self.__cards.remove(card)

    def getCardsInHand(self):
        return list(self.__cards)

    def getCardCount(self):
        return len(self.__cards)

    def getHandValue(self):
        total = 0
        for card in self.__cards:
            total += card.getPointValue()
        for card in self.__cards:
            if card.isAce() and total > 21:
                total -= 10
        return total

    def isBust(self):
        return self.getHandValue() > 21

    def dealerSticks(self):
        return self.getHandValue() >= 17

    def toString(self):
        return " ".join(card.toString() for card in self.__cards)


class Deck:
    def __init__(self):
        self.__cards = [Card(n, suit) for suit in Card.getAllSuits() for n in range(1, 14)]
        self.__next = 0

    def shuffle(self):
        for i in range(51, 0, -1):
            self.__swap(i, random.randint(0, i))
        self.__next = 0

    def __swap(self, i, j):
        self.__cards[i], self.__cards[j] = self.__cards[j], self.__cards[i]

    def getTopOfDeck(self):
        return self.__cards[self.__next]

    def dealToHand(self, hand):
        hand.addCard(self.getTopOfDeck())
        self.__next += 1

    def getRandomCard(self):
        self.__swap(self.__next, random.randint(self.__next, 51))
        card = self.getTopOfDeck()
        self.__next += 1
        return card


class Blackjack:
    def __init__(self):
        self.__deck = Deck()

    def dealInitialCards(self):
        self.__deck.shuffle()
        self.__player, self.__dealer = Hand(), Hand()
        self.__stayed = False
        for hand in (self.__dealer, self.__dealer, self.__player, self.__player):
            self.__deck.dealToHand(hand)

    def hit(self):
        self.__player.addCard(self.__deck.getRandomCard())

    def stay(self):
        while not self.__dealer.dealerSticks():
            self.__deck.dealToHand(self.__dealer)
        self.__stayed = True

    def getPlayerHand(self):
        return self.__player

    def getDealerHand(self):
        return self.__dealer

    def isOver(self):
        return self.__stayed or self.__player.isBust()

    def getWinner(self):
        if not self.isOver():
            return None
        mine, theirs = self.__player.getHandValue(), self.__dealer.getHandValue()
        if mine > 21 or mine < theirs <= 21:
            return "dealer"
        return "draw" if mine == theirs else "player"
